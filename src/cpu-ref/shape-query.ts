import { once } from "../collections.js";
import type { Handle } from "../dsl/ir/node.js";
import type { Shape } from "../dsl/library/sdf/shape.js";
import { ask, type ListQuery, listQuery } from "./list-query.js";
import { prepareRaw } from "./prepare.js";
import { checkCoordinate, type Numbers, type Probe } from "./probe.js";
import type { QueryFrame } from "./query-frame.js";

/** A compiled shape, to ask about points. No question allocates memory, given somewhere to put its answer. */
export interface ShapeQuery extends ListQuery {
  /** The signed distance from a point. */
  distance(x: number, y: number): number;
  /** Whether a point is inside the shape or on its edge. */
  contains(x: number, y: number): boolean;
  /** The unit direction out of the shape at a point, written to `out`. */
  normal<Out extends Numbers = number[]>(x: number, y: number, out?: Out): Out;
}

export function queryShape(shape: Shape, frame: QueryFrame): ShapeQuery {
  const probeOf = (value: Handle): Probe => frame.probe(prepareRaw("query", value, "position"), "position", 2);
  const distance = probeOf(shape.distance());
  const normal = once(() => probeOf(shape.normal()));
  const inside = once(() => probeOf(shape.distance().lessThanEqual(0)));
  const [point, answer] = [new Float64Array(2), new Float32Array(1)];

  function at(x: number, y: number): Float64Array {
    if (typeof x !== "number" || typeof y !== "number") checkCoordinate(typeof x === "number" ? y : x);
    point[0] = x;
    point[1] = y;
    return point;
  }

  return {
    ...listQuery(frame, { distance, normal, inside }),
    distance: (x, y) => ask<Float32Array>(distance, at(x, y), answer)[0],
    contains: (x, y) => ask<Float32Array>(distance, at(x, y), answer)[0] <= 0,
    normal: (x, y, out) => ask(normal(), at(x, y), out ?? [0, 0]),
  };
}
