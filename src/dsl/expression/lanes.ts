import { indices } from "../../collections.js";
import type { Handle } from "../ir/node.js";
import { componentNodes } from "../ir/swizzles.js";
import { laneCount, numericType } from "../ir/types.js";
import { constructNode } from "./coerce.js";
import { type Float, operate, wrap } from "./expr.js";
import type { FloatLike } from "./likes.js";

// For code that works on a float or a vector alike, and types both as a float for brevity.

export const sizeOf = (value: Handle): number => laneCount(value.node.type);

export const lanesOf = (value: Handle): Float[] => componentNodes(value.node).map(wrap<Float>);

export const leastOf = (value: Handle): Float => lanesOf(value).reduce((a, b) => a.min(b));

export const greatestOf = (value: Handle): Float => lanesOf(value).reduce((a, b) => a.max(b));

export const fromLanes = (lanes: readonly Handle[]): Float =>
  wrap(
    constructNode(
      numericType(lanes.length),
      lanes.map((lane) => lane.node),
    ),
  );

/** Spreads a body that is written for floats over the components of vectors. */
export function perLane(body: (...args: Float[]) => Handle, ...args: Float[]): Float {
  const split = args.map(lanesOf);
  const size = Math.max(...args.map(sizeOf));
  return fromLanes(indices(size).map((lane) => body(...split.map((lanes) => lanes[lane] ?? lanes[0]))));
}

/** `c - x`, which reads backwards as a method chain. */
export const minus = (c: FloatLike, x: Float): Float => operate("sub", c, x);

/** `1 / x`. */
export const reciprocal = (x: Float): Float => operate("div", 1, x);

/** `magnitude`, negated where `x` is negative. */
export const withSignOf = (x: Float, magnitude: Float): Float => x.lessThan(0).select(magnitude.neg(), magnitude);
