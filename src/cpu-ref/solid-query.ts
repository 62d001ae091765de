import { once } from "../collections.js";
import type { Vec3 } from "../dsl/expression/expr.js";
import { type AnyFn, fn } from "../dsl/expression/fn.js";
import type { Value } from "../dsl/expression/likes.js";
import type { Solid } from "../dsl/library/sdf3/solid.js";
import { legOf } from "../dsl/raymarch/raycast.js";
import { ask, type ListQuery, listQuery } from "./list-query.js";
import { prepareFn } from "./prepare.js";
import { checkCoordinate, type Numbers, type Probe } from "./probe.js";
import type { QueryFrame } from "./query-frame.js";
import { type RayHit, raycast } from "./raycast.js";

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

export function querySolid(solid: Solid, frame: QueryFrame): SolidQuery {
  const probeOf = (f: AnyFn, lanes: number): Probe => frame.probe(prepareFn("query", f), "arguments", lanes);
  const atPoints = (body: (p: Vec3) => Value): Probe => probeOf(fn("query", ["vec3 p"], body), 3);
  const distance = atPoints((p) => solid.distance(p));
  const normal = once(() => atPoints((p) => solid.normal(p)));
  const inside = once(() => atPoints((p) => solid.distance(p).lessThanEqual(0)));
  const marcher = once(() => probeOf(legOf(solid.tree), 9));
  const [point, answer] = [new Float64Array(3), new Float32Array(1)];

  function at(x: number, y: number, z: number): Float64Array {
    if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") [x, y, z].forEach(checkCoordinate);
    point[0] = x;
    point[1] = y;
    point[2] = z;
    return point;
  }

  return {
    ...listQuery(frame, { distance, normal, inside }),
    distance: (x, y, z) => ask<Float32Array>(distance, at(x, y, z), answer)[0],
    contains: (x, y, z) => ask<Float32Array>(distance, at(x, y, z), answer)[0] <= 0,
    normal: (x, y, z, out) => ask(normal(), at(x, y, z), out ?? [0, 0, 0]),
    raycast: (origin, direction, far) => raycast({ distance, normal, marcher }, origin, direction, far),
  };
}
