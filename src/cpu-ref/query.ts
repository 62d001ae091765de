import type { Handle } from "../dsl/ir/node.js";
import { asShape, type Shape } from "../dsl/library/sdf/shape.js";
import { checkOptions } from "../dsl/validate/check.js";
import { FRAME_OPTIONS, type ImageOptions } from "../runtime/frame.js";
import { checkPixels } from "../runtime/image.js";
import { checkCoordinate, type Numbers, Probe } from "./probe.js";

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

/** Each kind of question reads its inputs at a time of its own, so none may change in between. */
function copyOf({ mouse, params, textures, ...rest }: Partial<ImageOptions>): Partial<ImageOptions> {
  const images = Object.entries(textures ?? {}).map(([name, image]) => {
    const { data, ...size } = checkPixels(`query: texture "${name}"`, image);
    return [name, { ...size, data: data.slice() }];
  });
  return {
    ...rest,
    ...(mouse && { mouse: [...mouse] }),
    params: structuredClone(params),
    textures: Object.fromEntries(images),
  };
}

/**
 * Compiles a shape for hit tests and collisions. The answers are the floats that a render would use.
 *
 * @example
 * const wall = query(sdf.box([2, 1]));
 * if (wall.distance(ball.x, ball.y) < ball.radius) wall.normal(ball.x, ball.y, bounce);
 */
export function query(shape: Shape, options: Partial<ImageOptions> = {}): ShapeQuery {
  asShape("query: the shape", shape);
  let settings: ImageOptions = { width: 512, height: 512, ...copyOf(checkOptions("query", options, FRAME_OPTIONS)) };
  const distanceProbe = new Probe(shape.distance(), settings);
  const probes = new Map<string, Probe>();
  const [point, answer] = [new Float64Array(2), new Float32Array(1)];
  const [makeNormal, makeInside] = [(): Handle => shape.normal(), (): Handle => shape.distance().lessThanEqual(0)];

  function probe(name: string, make: () => Handle): Probe {
    if (!probes.has(name)) probes.set(name, new Probe(make(), settings));
    return probes.get(name) as Probe;
  }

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
    distance: (x, y) => ask(distanceProbe, at(x, y), answer)[0],
    contains: (x, y) => ask<Float32Array>(distanceProbe, at(x, y), answer)[0] <= 0,
    normal: (x, y, out) => ask(probe("normal", makeNormal), at(x, y), out ?? [0, 0]),
    distances: (points, out) => ask(distanceProbe, points, out ?? new Float32Array(points?.length >> 1)),
    containsEach: (points, out) => ask(probe("inside", makeInside), points, out ?? new Uint8Array(points?.length >> 1)),
    normals: (points, out) => ask(probe("normal", makeNormal), points, out ?? new Float32Array(points?.length)),
    update(given) {
      const changes = copyOf(checkOptions("update", given, FRAME_OPTIONS));
      const { params, textures } = changes;
      const next = {
        ...settings,
        ...changes,
        params: { ...settings.params, ...params },
        textures: { ...settings.textures, ...textures },
      };
      for (const each of [distanceProbe, ...probes.values()]) each.update(next);
      settings = next;
    },
  };
}
