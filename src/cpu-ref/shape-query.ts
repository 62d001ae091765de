import { once } from "../collections.js";
import type { Handle } from "../dsl/ir/node.js";
import type { Shape } from "../dsl/library/sdf/shape.js";
import type { ImageOptions } from "../runtime/frame.js";
import { prepareRaw } from "./prepare.js";
import { checkCoordinate, type Numbers, type Probe } from "./probe.js";
import type { QueryFrame } from "./query-frame.js";

/** A compiled shape, to ask about points. No question allocates memory, given somewhere to put its answer. */
export interface ShapeQuery {
  /** The signed distance from a point. */
  distance(x: number, y: number): number;
  /** Whether a point is inside the shape or on its edge. */
  contains(x: number, y: number): boolean;
  /** The unit direction out of the shape at a point, written to `out`. */
  normal<Out extends Numbers = number[]>(x: number, y: number, out?: Out): Out;
  /** The distance from each point of x, y, x, y and so on. */
  distances<Out extends Numbers = Float32Array>(points: ArrayLike<number>, out?: Out): Out;
  /** 1 for each point that is inside, and 0 for each that is not. */
  containsEach<Out extends Numbers = Uint8Array>(points: ArrayLike<number>, out?: Out): Out;
  /** The normal at each point, as x, y, x, y and so on. */
  normals<Out extends Numbers = Float32Array>(points: ArrayLike<number>, out?: Out): Out;
  /** Changes the time, params or textures. What is left out stays as it was. */
  update(options: Partial<ImageOptions>): void;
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

  function ask<Out extends Numbers>(asked: Probe, points: ArrayLike<number>, out: Numbers): Out {
    asked.run(points, out);
    return out as Out;
  }

  return {
    distance: (x, y) => ask(distance, at(x, y), answer)[0],
    contains: (x, y) => ask<Float32Array>(distance, at(x, y), answer)[0] <= 0,
    normal: (x, y, out) => ask(normal(), at(x, y), out ?? [0, 0]),
    distances: (points, out) => ask(distance, points, out ?? new Float32Array(points?.length >> 1)),
    containsEach: (points, out) => ask(inside(), points, out ?? new Uint8Array(points?.length >> 1)),
    normals: (points, out) => ask(normal(), points, out ?? new Float32Array(points?.length)),
    update: (options) => frame.update(options),
  };
}
