import { type TargetName, targetInfo } from "../index.js";

/** What to do with the PNG of a shader's data, whose texture has this name. The playground says the same. */
export function dataAdvice(name: string, target: TargetName = "webgl2"): string {
  if (target === "tsl") return `Pass it as the argument ${name}, at its own size and with no colour space.`;
  return targetInfo(target).isWGSL
    ? `Bind it as the texture ${name}, at its own size and in a format with no sRGB, such as rgba8unorm.`
    : `Load it as the texture ${name}, at its own size and with no compression.`;
}
