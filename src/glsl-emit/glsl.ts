import { floatText } from "./numbers.js";
import type { Language } from "./printer.js";

export const GLSL: Language = {
  constant: "const",
  type: (type) => type,
  float: floatText,
  construct: (type, args) => `${type}(${args.join(", ")})`,
  intrinsic: (name, args) => `${name}(${args.join(", ")})`,
  brackets: (itemType) => [`${itemType}[](`, ")"],
};
