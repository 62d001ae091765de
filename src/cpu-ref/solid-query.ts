import { once } from "../collections.js";
import type { Vec3 } from "../dsl/expression/expr.js";
import { type AnyFn, fn } from "../dsl/expression/fn.js";
import type { Value } from "../dsl/expression/likes.js";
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
  /** Where a ray first meets the solid, or null if it does not within `far`. */
  raycast(origin: ArrayLike<number>, direction: ArrayLike<number>, far?: number): RayHit | null;
}

/** A ray ends here at the latest. Further out, float32 cannot tell one unit from the next. */
const FURTHEST = 1e7;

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
    const [travelled] = ask<Float32Array>(cast(), [...from, ...unit, Math.min(far, FURTHEST)], answer);
    if (travelled < 0) return null;
    const hit = from.map((lane, axis) => lane + unit[axis] * travelled) as RayHit["point"];
    return { distance: travelled, point: hit, normal: ask(normal(), hit, [0, 0, 0]) };
  }

  return {
    ...listQuery(frame, { distance, normal, inside }),
    distance: (x, y, z) => ask<Float32Array>(distance, at(x, y, z), answer)[0],
    contains: (x, y, z) => ask<Float32Array>(distance, at(x, y, z), answer)[0] <= 0,
    normal: (x, y, z, out) => ask(normal(), at(x, y, z), out ?? [0, 0, 0]),
    raycast,
  };
}
