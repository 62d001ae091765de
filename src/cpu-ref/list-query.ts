import type { ImageOptions } from "../runtime/frame.js";
import type { Numbers, Probe } from "./probe.js";
import type { QueryFrame } from "./query-frame.js";

/** The questions about many points, which are given as their coordinates end to end: x, y, x, y and so on for a shape. */
export interface ListQuery {
  /** The distance from each point. */
  distances<Out extends Numbers = Float32Array>(points: ArrayLike<number>, out?: Out): Out;
  /** 1 for each point that is inside, and 0 for each that is not. */
  containsEach<Out extends Numbers = Uint8Array>(points: ArrayLike<number>, out?: Out): Out;
  /** The normal at each point, with their coordinates end to end. */
  normals<Out extends Numbers = Float32Array>(points: ArrayLike<number>, out?: Out): Out;
  /** Changes the time, params or textures. What is left out stays as it was. */
  update(options: Partial<ImageOptions>): void;
}

export function ask<Out extends Numbers>(probe: Probe, points: ArrayLike<number>, out: Numbers): Out {
  probe.run(points, out);
  return out as Out;
}

export const listQuery = (
  frame: QueryFrame,
  { distance, normal, inside }: { distance: Probe; normal(): Probe; inside(): Probe },
): ListQuery => ({
  distances: (points, out) => ask(distance, points, out ?? new Float32Array(distance.countOf(points))),
  containsEach: (points, out) => ask(inside(), points, out ?? new Uint8Array(distance.countOf(points))),
  normals: (points, out) => ask(normal(), points, out ?? new Float32Array(points?.length)),
  update: (options) => frame.update(options),
});
