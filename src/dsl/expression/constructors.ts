import { indices } from "../../collections.js";
import type { Handle } from "../ir/node.js";
import { isMatrix, laneCount, TYPES, type Type } from "../ir/types.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { reject } from "../validate/check.js";
import { constructNode, toNode, toTypedNode } from "./coerce.js";
import { type Bool, type Float, type Mat2, type Mat3, operate, type Vec2, type Vec3, type Vec4, wrap } from "./expr.js";
import type { BoolLike, FloatLike, Vec2Like, Vec3Like, Vec4Like } from "./likes.js";

type F = FloatLike;

function construct<E>(type: Type, given: readonly unknown[]): E {
  const values = isMatrix(type) && given.length === 1 ? given.flat() : given;
  const colourType = type === "vec4" && values.length === 1 ? "vec4" : "vec3";
  const parts = values.map((value) => toNode(`${type}: an argument`, value, colourType));
  if (parts.some((part) => part.type === "bool")) reject(`${type}: an argument`, "a number (use float(b))", true);
  if (values.length === 1 && type === "vec3" && typeof values[0] === "string")
    return wrap(toTypedNode("vec3: a colour", values[0], "vec3"));
  const size = parts.reduce((sum, part) => sum + laneCount(part.type), 0);
  if (size === 1) {
    const [value] = parts;
    const isFilled = (lane: number): boolean => !isMatrix(type) || lane % (TYPES[type].rows + 1) === 0;
    return wrap(
      constructNode(
        type,
        indices(laneCount(type)).map((lane) => (isFilled(lane) ? value : toNode(type, 0))),
      ),
    );
  }
  if (size !== laneCount(type)) {
    const given = parts.map((part) => part.type).join(", ");
    throw new TypeError(`${type}: needs ${laneCount(type)} components or one float, but (${given}) has ${size}.`);
  }
  return wrap(constructNode(type, parts));
}

/** A float expression. A bool becomes 1 or 0. */
export function float(value: FloatLike | BoolLike, ...extra: NoMore): Float {
  refuseExtra("float", extra);
  const isBool = toNode("float: the argument", value).type === "bool";
  return isBool ? operate("select", value, 1, 0) : wrap(toTypedNode("float: the argument", value, "float"));
}

/** A bool expression. A float becomes true unless it is 0. */
export function bool(value: BoolLike | FloatLike, ...extra: NoMore): Bool {
  refuseExtra("bool", extra);
  const isFloat = toNode("bool: the argument", value).type === "float";
  return isFloat ? operate("notEqual", value, 0) : wrap(toTypedNode("bool: the argument", value, "bool"));
}

/** A vec2 from two floats, or from one for both. */
export const vec2 = (...parts: [F | Vec2Like] | [x: F, y: F]): Vec2 => construct("vec2", parts);

/** A vec3 from three components in any grouping, from one float for all, or from an opaque CSS colour. */
export const vec3 = (
  ...parts: [F | Vec3Like] | [xy: Vec2Like, z: F] | [x: F, yz: Vec2Like] | [x: F, y: F, z: F]
): Vec3 => construct("vec3", parts);

/** A vec4 from four components in any grouping, from one float for all, or from a CSS colour. */
export const vec4 = (
  ...parts:
    | [F | Vec4Like]
    | [xyz: Vec3Like, w: F]
    | [x: F, yzw: Vec3Like]
    | [xy: Vec2Like, zw: Vec2Like]
    | [xy: Vec2Like, z: F, w: F]
    | [x: F, yz: Vec2Like, w: F]
    | [x: F, y: F, zw: Vec2Like]
    | [x: F, y: F, z: F, w: F]
): Vec4 => construct("vec4", parts);

/** A mat2 from its columns, from four floats column by column, or from one float for the diagonal. */
export const mat2 = (
  ...parts:
    | [F | Handle<"vec4" | "mat2"> | readonly F[]]
    | [first: Vec2Like, second: Vec2Like]
    | [a: F, b: F, c: F, d: F]
): Mat2 => construct("mat2", parts);

/** A mat3 from its columns, from nine floats column by column, or from one float for the diagonal. */
export const mat3 = (
  ...parts:
    | [F | Handle<"mat3"> | readonly F[]]
    | [first: Vec3Like, second: Vec3Like, third: Vec3Like]
    | [F, F, F, F, F, F, F, F, F]
): Mat3 => construct("mat3", parts);
