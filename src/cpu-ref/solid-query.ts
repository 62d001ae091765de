import { once } from "../collections.js";
import type { Vec3 } from "../dsl/expression/expr.js";
import { type AnyFn, fn } from "../dsl/expression/fn.js";
import type { Value } from "../dsl/expression/likes.js";
import { FAR } from "../dsl/library/sdf/edges.js";
import type { Solid } from "../dsl/library/sdf3/solid.js";
import { raycastOf } from "../dsl/raymarch/raycast.js";
import { reject } from "../dsl/validate/check.js";
import { componentsOf } from "./fn-query.js";
import { ask, type ListQuery, listQuery } from "./list-query.js";
import { prepareFn } from "./prepare.js";
import { checkCoordinate, type Numbers, type Probe } from "./probe.js";
import type { QueryFrame } from "./query-frame.js";

/** Where a ray meets a solid. */
export interface RayHit {
  /** From the ray's origin, whatever the length of its direction. It is 0 for a ray that starts inside. */
  readonly distance: number;
  /** The point on the surface. */
  readonly point: [x: number, y: number, z: number];
  /** The unit direction out of the solid there. */
  readonly normal: [x: number, y: number, z: number];
}

/** A compiled solid, to ask about points and rays. No question about a point allocates memory, given somewhere to put its answer. */
export interface SolidQuery extends ListQuery {
  /** The signed distance from a point. */
  distance(x: number, y: number, z: number): number;
  /** Whether a point is inside the solid or on its surface. */
  contains(x: number, y: number, z: number): boolean;
  /** The unit direction out of the solid at a point, written to `out`. */
  normal<Out extends Numbers = number[]>(x: number, y: number, z: number, out?: Out): Out;
  /** Where a ray first meets the solid, or null if it does not within `far`, which stops at 1e9. */
  raycast(origin: ArrayLike<number>, direction: ArrayLike<number>, far?: number): RayHit | null;
}

/** How far out a cast in float32 may be, as a share of the lengths in it. */
const ROUGHNESS = 4e-6;

/** A ray comes from far away if it is this many times as long as its hit is from [0, 0, 0]. */
const FAR_ORIGIN = 16;

export function querySolid(solid: Solid, frame: QueryFrame): SolidQuery {
  const probeOf = (f: AnyFn, lanes: number): Probe => frame.probe(prepareFn("query", f), "arguments", lanes);
  const atPoints = (body: (p: Vec3) => Value): Probe => probeOf(fn("query", ["vec3 p"], body), 3);
  const distance = atPoints((p) => solid.distance(p));
  const normal = once(() => atPoints((p) => solid.normal(p)));
  const inside = once(() => atPoints((p) => solid.distance(p).lessThanEqual(0)));
  const cast = once(() => probeOf(raycastOf(solid.tree), 7));
  const [point, answer] = [new Float64Array(3), new Float32Array(1)];

  function at(x: number, y: number, z: number): Float64Array {
    if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") [x, y, z].forEach(checkCoordinate);
    point[0] = x;
    point[1] = y;
    point[2] = z;
    return point;
  }

  function raycast(origin: ArrayLike<number>, direction: ArrayLike<number>, far = Infinity): RayHit | null {
    const [from, way] = [
      componentsOf("raycast: the origin", origin, "vec3"),
      componentsOf("raycast: the direction", direction, "vec3"),
    ];
    const length = Math.hypot(...way);
    if (length === 0) reject("raycast: the direction", "a vector that is not zero", direction);
    if (typeof far !== "number" || !(far >= 0)) reject("raycast: far", "a distance of 0 or more", far);
    const unit = way.map((lane) => lane / length);
    const along = (t: number) => from.map((lane, axis) => lane + unit[axis] * t) as RayHit["point"];
    const sizeAt = (t: number): number => Math.hypot(...along(t));
    const roughness = (start: number, end: number): number => ROUGHNESS * (sizeAt(start) + end - start);
    function hitFrom(start: number): number | undefined {
      const rest = Math.max(Math.min(far, FAR) - start, 0);
      const [stretch] = ask<Float32Array>(cast(), [...along(start), ...unit, rest], answer);
      return stretch < 0 ? undefined : start + stretch;
    }

    let [start, end] = [0, hitFrom(0)];
    // A far origin is rounded too coarsely for what it hits, so the last of the way is cast again from close by.
    if (end !== undefined && end > FAR_ORIGIN * sizeAt(end)) {
      start = end - FAR_ORIGIN * roughness(0, end);
      end = hitFrom(start);
    }
    if (end === undefined) return null;
    const outwards = ask<RayHit["normal"]>(normal(), along(end), [0, 0, 0]);
    // A hit may land just through a very thin wall, where the normal is that of the far side.
    if (end > 0 && outwards.reduce((sum, lane, axis) => sum + lane * unit[axis], 0) >= 0)
      ask(normal(), along(Math.max(end - roughness(start, end), 0)), outwards);
    return { distance: end, point: along(end), normal: outwards };
  }

  return {
    ...listQuery(frame, { distance, normal, inside }),
    distance: (x, y, z) => ask<Float32Array>(distance, at(x, y, z), answer)[0],
    contains: (x, y, z) => ask<Float32Array>(distance, at(x, y, z), answer)[0] <= 0,
    normal: (x, y, z, out) => ask(normal(), at(x, y, z), out ?? [0, 0, 0]),
    raycast,
  };
}
