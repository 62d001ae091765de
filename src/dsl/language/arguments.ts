import { constructNode, toColourNode, toNode, toTypedNode } from "../expression/coerce.js";
import { type Bool, type Float, type Vec2, type Vec3, type Vec4, wrap } from "../expression/expr.js";
import type { FloatLike, Vec2Like } from "../expression/likes.js";
import { laneCount } from "../ir/types.js";
import { checkWhole, reject } from "../validate/check.js";

/** Checks that an argument is a float, and names it if not. */
export const asFloat = (subject: string, value: unknown): Float => wrap(toTypedNode(subject, value, "float"));

/** The type of a point in the plane or in space. */
export type PointType = "vec2" | "vec3";

/** A point or a direction of either type. Code that works on both types it as a vec2, for brevity. */
export type Point = Vec2;

/** Checks that an argument is a point of some type, and names it if not. */
export const asPoint = (subject: string, value: unknown, type: PointType): Point =>
  wrap(toTypedNode(subject, value, type));

/** Checks that an argument is a vec2, and names it if not. */
export const asVec2 = (subject: string, value: unknown): Vec2 => asPoint(subject, value, "vec2");

/** Like `asPoint`, but one float stands for every component. */
export function asPerAxis(subject: string, value: unknown, type: PointType = "vec2"): Point {
  const node = toNode(subject, value, type);
  return node.type === "float"
    ? wrap(constructNode(type, Array(laneCount(type)).fill(node)))
    : asPoint(subject, value, type);
}

/** Refuses a plain number below zero, alone or in an array. */
export function refuseNegatives(subject: string, value: unknown): void {
  for (const part of Array.isArray(value) ? value : [value])
    if (typeof part === "number" && part < 0) reject(subject, "0 or more", part);
}

/** A length. A negative number is a mistake, while an expression that dips below zero stops there. */
export function asSize(subject: string, value: unknown): Float {
  refuseNegatives(subject, value);
  return asFloat(subject, value).max(0);
}

/** The arguments of a shape that takes only a size. */
export type Sizes = [size: Vec2Like | FloatLike] | [width: FloatLike, height: FloatLike];

/** A length for each axis, or one for all; or the `Sizes` that hold them. */
export function asSizes(subject: string, given: unknown, type?: PointType): Point {
  const value = Array.isArray(given) && given.length === 1 ? given[0] : given;
  refuseNegatives(subject, value);
  return asPerAxis(subject, value, type).max(0);
}

const MOST_COUNTED = 2 ** 20;

/** A count. A number must be whole and in range, while an expression is rounded down into it. */
export function asCount(subject: string, value: unknown, least: number): Float {
  return asFloat(subject, typeof value === "number" ? checkWhole(subject, value, least, MOST_COUNTED) : value)
    .floor()
    .clamp(least, MOST_COUNTED);
}

/** A count of 1 or more for each axis, or one for all. */
export function asCounts(subject: string, value: unknown, type?: PointType): Point {
  for (const part of [value].flat()) if (typeof part === "number") asCount(subject, part, 1);
  return asPerAxis(subject, value, type).floor().clamp(1, MOST_COUNTED);
}

/** Checks that an argument is a vec3, and names it if not. */
export const asVec3 = (subject: string, value: unknown): Vec3 => wrap(toTypedNode(subject, value, "vec3"));

/** Checks that an argument is a bool, and names it if not. */
export const asBool = (subject: string, value: unknown): Bool => wrap(toTypedNode(subject, value, "bool"));

/** Reads anything that counts as a colour as a vec4. */
export const asColour = (subject: string, value: unknown): Vec4 => wrap(toColourNode(subject, value));
