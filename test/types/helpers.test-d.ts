import type { Float, Keyframe, Picture, Vec2, Vec3, Vec4 } from "isoshade";
import * as iso from "isoshade";
import { expectTypeOf, it } from "vitest";

const { alphaTest, anchor, dither, ease, keyframes, noise, normalMap, px, sdf, time, uv, vec3, viewSize } = iso;

it("keyframes have the type of their values", () => {
  expectTypeOf(
    keyframes(time, [
      [0, 1],
      [1, time, ease.inQuad],
    ]),
  ).toEqualTypeOf<Float>();
  expectTypeOf(
    keyframes(time, [
      [0, 0],
      [1, [1, time]],
      [2, uv, (t) => t.mul(t)],
    ]),
  ).toEqualTypeOf<Vec2>();
  expectTypeOf(
    keyframes(time, [
      [0, vec3(0)],
      [1, [1, 2, 3]],
    ]),
  ).toEqualTypeOf<Vec3>();
  expectTypeOf(
    keyframes(time, [
      [0, vec3(0)],
      [1, "red"],
    ]),
  ).toEqualTypeOf<Vec4>();
  const table = [
    [0, 1],
    [1, 2],
  ];
  expectTypeOf(keyframes(time, table)).toEqualTypeOf<Float>();
  expectTypeOf(
    keyframes(
      time,
      [1, 2].map((n) => [n, n * n]),
    ),
  ).toEqualTypeOf<Float>();
  const path: Keyframe<Vec2>[] = [[0, uv]];
  expectTypeOf(keyframes(time, path)).toEqualTypeOf<Vec2>();
  // @ts-expect-error
  keyframes(time, [[1, 2, "inQuad"]]);
  // @ts-expect-error
  keyframes(time, [[0, true]]);
  // @ts-expect-error
  keyframes(time, [[0, 1, 2]]);
  // @ts-expect-error
  ease.inQuad(uv);
});

it("opacity and dither keep a picture a picture", () => {
  expectTypeOf(time.opacity(0.5)).toEqualTypeOf<Vec4>();
  expectTypeOf(alphaTest(1, 0).opacity(time)).toEqualTypeOf<Picture>();
  expectTypeOf(dither("red")).toEqualTypeOf<Vec4>();
  expectTypeOf(dither(alphaTest(1, 0))).toEqualTypeOf<Picture>();
  expectTypeOf(normalMap(uv.x, { green: "down" })).toEqualTypeOf<Vec3>();
  // @ts-expect-error
  uv.opacity(0.5);
  // @ts-expect-error
  normalMap(sdf.circle(1));
});

it("pixels and noise follow their arguments", () => {
  expectTypeOf(px(1)).toEqualTypeOf<Float>();
  expectTypeOf(px([1, time])).toEqualTypeOf<Vec2>();
  expectTypeOf(anchor("top-left", 4).add(viewSize([1, 2]))).toEqualTypeOf<Vec2>();
  expectTypeOf(noise.warp(noise.perlin, time)).toEqualTypeOf<Float>();
  expectTypeOf(noise.warp(noise.simplex, uv.xyxy)).toEqualTypeOf<Vec4>();
  // @ts-expect-error
  anchor("middle");
  // @ts-expect-error
  noise.curl(noise.perlin, uv.xyxy);
  // @ts-expect-error
  noise.perlin("red");
});

it("a row of unionOf is still an array of floats", () => {
  sdf.unionOf([Float32Array.of(1)], (row: Float[]) => sdf.circle(row[0]));
  iso.sdf3.unionOf([[1, 2, 3]], ([first, ...rest]) => {
    expectTypeOf(first).toEqualTypeOf<Float>();
    expectTypeOf(rest).toEqualTypeOf<Float[]>();
    return iso.sdf3.sphere(first);
  });
});
