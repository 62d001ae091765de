import { inputNode, makeNode } from "../ir/node.js";
import type { InputName, Param, ParamOptions } from "../ir/parts.js";
import type { Type } from "../ir/types.js";
import { checkFinite, checkName, checkOptions, reject } from "../validate/check.js";
import { toNode } from "./coerce.js";
import { type Bool, type Expr, type Float, type Vec2, wrap } from "./expr.js";
import type { TypeOf } from "./likes.js";

const input = <E>(name: InputName): E => wrap(inputNode(name));

/** The pixel's centre, in pixels from the bottom left corner: (0.5, 0.5) for the first. */
export const fragCoord: Vec2 = /* @__PURE__ */ input("fragCoord");
/** The pixel's centre, from (0, 0) at the bottom left to (1, 1) at the top right. */
export const uv: Vec2 = /* @__PURE__ */ input("uv");
/** The pixel's centre, from the middle of the image, y up. Pixels are square, and the short side spans -1..1. */
export const position: Vec2 = /* @__PURE__ */ input("position");
/** The image's size in pixels. */
export const resolution: Vec2 = /* @__PURE__ */ input("resolution");
/** The pointer, in pixels from the bottom left corner. */
export const mouse: Vec2 = /* @__PURE__ */ input("mouse");
/** The time in seconds. */
export const time: Float = /* @__PURE__ */ input("time");

/** What rounding the time to float32 took away. */
export const timeRest: Float = /* @__PURE__ */ input("timeRest");

/** The length of the image's shorter side, in pixels. */
export const shortSide = (): Float => resolution.x.min(resolution.y).named("side");

/** True on the outside of a mesh or a solid, and in any flat picture. */
export const frontFacing: Bool = /* @__PURE__ */ input("frontFacing");

/** A value for a param: a number, a boolean, an array of 2 to 4 numbers, or a CSS colour. */
export type ParamValue = number | boolean | string | readonly number[];

/**
 * A named value that can change from one draw to the next with no recompiling. Its type is that of its default.
 *
 * @example
 * const radius = param("radius", 0.5, { min: 0, max: 1 });
 * export default circle(position, [0, 0], radius).fill(param("ink", "gold"));
 */
export function param<const V extends ParamValue>(
  name: string,
  initial: V,
  options: ParamOptions = {},
): Expr<TypeOf<V>> {
  const caller = `param ${JSON.stringify(checkName("param: the name", name))}`;
  const {
    min,
    max,
    step,
    colour = typeof initial === "string",
  } = checkOptions(caller, options, ["min", "max", "step", "colour"]);
  const declared: { -readonly [K in keyof ParamOptions]: ParamOptions[K] } = colour ? { colour: true } : {};
  for (const [key, value] of Object.entries({ min, max, step })) {
    if (value !== undefined) declared[key as "min"] = checkFinite(`${caller}: ${key}`, value);
  }
  if ((min ?? -Infinity) > (max ?? Infinity)) reject(`${caller}: min`, `at most max (${max})`, min);
  if (step !== undefined && step <= 0) reject(`${caller}: step`, "above 0", step);
  const value = toNode(`${caller}: the default`, initial);
  if (value.kind !== "constant") reject(`${caller}: the default`, "a plain number, boolean, array or colour", initial);
  const data: Param = { name, type: value.type as Type, initial: value.data, ...declared };
  return wrap(makeNode("param", value.type, [], data, ["frame"]));
}
