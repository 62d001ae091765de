import { floatText } from "./numbers.js";
import type { Language } from "./printer.js";
import type { CodeType } from "./syntax.js";

/** A matrix is only built from its columns and taken apart again, so HLSL's rows can stand for them. */
const TYPE_NAMES: Readonly<Record<CodeType, string>> = {
  float: "float",
  vec2: "float2",
  vec3: "float3",
  vec4: "float4",
  mat2: "float2x2",
  mat3: "float3x3",
  bool: "bool",
  int: "int",
  ivec2: "int2",
  ivec3: "int3",
  ivec4: "int4",
  uint: "uint",
};

const RENAMED = new Map(
  Object.entries({
    mix: "lerp",
    fract: "frac",
    inversesqrt: "rsqrt",
    floatBitsToInt: "asint",
    intBitsToFloat: "asfloat",
  }),
);

export const HLSL: Language = {
  constant: (name, type, value) => `static const ${type} ${name} = ${value};`,
  type: (type) => TYPE_NAMES[type as CodeType],
  float: floatText,
  construct(type, args) {
    // One value is spread over a vector by a cast.
    const isSpread = args.length === 1 && TYPE_NAMES[type] !== type;
    return isSpread ? `((${TYPE_NAMES[type]})(${args[0]}))` : `${TYPE_NAMES[type]}(${args.join(", ")})`;
  },
  intrinsic(name, args) {
    // fmod truncates where mod floors.
    if (name === "mod") return `((${args[0]}) - (${args[1]}) * floor((${args[0]}) / (${args[1]})))`;
    return `${name === "atan" && args.length === 2 ? "atan2" : (RENAMED.get(name) ?? name)}(${args.join(", ")})`;
  },
  table: (name, itemType, length) => [`static const ${itemType} ${name}[${length}] = {`, "};"],
};
