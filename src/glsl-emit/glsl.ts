import { floatText } from "./numbers.js";
import type { Language } from "./printer.js";

export const GLSL: Language = {
  constant: (name, type, value) => `const ${type} ${name} = ${value};`,
  type: (type) => type,
  float: floatText,
  construct: (type, args) => `${type}(${args.join(", ")})`,
  intrinsic: (name, args) => `${name}(${args.join(", ")})`,
  table: (name, itemType, length) => [`const ${itemType} ${name}[${length}] = ${itemType}[](`, ");"],
};
