import type { Bool, Expr, Float, Mat2, NumericType, Vec2, Vec3, Vec4 } from "isoshade";
import * as iso from "isoshade";
import { expectTypeOf, it } from "vitest";

const { circle, evaluate, fn, loop, mat2, mix, param, remap, render, select, step, tile, time, uv, vec3, vec4 } = iso;

it("results have GLSL's types", () => {
  expectTypeOf(uv.mul(2)).toEqualTypeOf<Vec2>();
  expectTypeOf(time.mul(uv)).toEqualTypeOf<Vec2>();
  expectTypeOf(time.add([1, 2, 3])).toEqualTypeOf<Vec3>();
  expectTypeOf(uv.yxx).toEqualTypeOf<Vec3>();
  expectTypeOf([...uv]).toEqualTypeOf<Float[]>();
  expectTypeOf(loop(2, [0, 1], ([a, b]) => [b, a.add(b)])).toEqualTypeOf<Vec2>();
  expectTypeOf(uv.length()).toEqualTypeOf<Float>();
  expectTypeOf(mat2(1).mul(uv)).toEqualTypeOf<Vec2>();
  expectTypeOf(mat2(1).mul(mat2(2))).toEqualTypeOf<Mat2>();
  expectTypeOf(step(0.5, uv)).toEqualTypeOf<Vec2>();
  expectTypeOf(mix("red", "blue", time)).toEqualTypeOf<Vec4>();
  expectTypeOf(vec3(0).mix("blue", time)).toEqualTypeOf<Vec3>();
  expectTypeOf(select(time.lessThan(1), uv, 0)).toEqualTypeOf<Vec2>();
  expectTypeOf(tile(uv, 5)).toEqualTypeOf<Vec2>();
  expectTypeOf(remap(time, [0, 1], [vec3(0), vec3(1)])).toEqualTypeOf<Vec3>();
  expectTypeOf(param("a", [1, 2])).toEqualTypeOf<Vec2>();
  expectTypeOf(param("a", true)).toEqualTypeOf<Bool>();
  expectTypeOf(evaluate(time)).toEqualTypeOf<number>();
  expectTypeOf(evaluate(uv)).toEqualTypeOf<number[]>();
});

it("functions and loops are typed from their declarations", () => {
  const f = fn("f", ["vec2 p", "float"], (p, s) => p.mul(s));
  expectTypeOf(f([1, 2], 3)).toEqualTypeOf<Vec2>();
  expectTypeOf(loop(2, 0, (sum, i) => sum.add(i))).toEqualTypeOf<Float>();
  expectTypeOf(loop(2, [0, 0], (p) => p.yx)).toEqualTypeOf<Vec2>();
  expectTypeOf(loop(2, { p: uv, n: 0 }, ({ p, n }) => ({ p, n: n.add(1) })).p).toEqualTypeOf<Vec2>();
  expectTypeOf(loop(2, [uv, 0], ([p, n]) => [p.mul(n), 1])[1]).toEqualTypeOf<Float>();
});

it("choices, matrices, early exits and several results are typed", () => {
  const { alphaTest, mat3, pick, query, sdf } = iso;
  expectTypeOf(pick(time, [1, 2])).toEqualTypeOf<Float>();
  expectTypeOf(pick(time, ["red", "blue"])).toEqualTypeOf<Vec4>();
  expectTypeOf(pick(time, [0, uv, [1, 2]])).toEqualTypeOf<Vec2>();
  expectTypeOf(pick(time, [vec3(0), "red"])).toEqualTypeOf<Vec3>();
  expectTypeOf(pick(time, [1, 2].map(sdf.circle))).toEqualTypeOf<iso.Shape>();
  expectTypeOf(select(true, sdf.repeat(1, sdf.circle(1)), sdf.box(1))).toEqualTypeOf<iso.Shape>();
  expectTypeOf(time.lessThan(1).select("red", alphaTest(1, 0))).toEqualTypeOf<iso.Picture>();
  expectTypeOf(mat3(1).mul([1, 2, 3])).toEqualTypeOf<Vec3>();
  expectTypeOf(vec3(1).outerProduct(vec3(2)).inverse().mul(mat3(2))).toEqualTypeOf<iso.Mat3>();
  expectTypeOf(loop(9, uv, (p) => p.mul(2), { until: (p) => p.x.greaterThan(1) })).toEqualTypeOf<Vec2>();
  const split = fn("split", ["vec2 p", "float"], (p, s) => ({ scaled: p.mul(s), isBig: s.greaterThan(1) }));
  expectTypeOf(split(uv, 1).scaled).toEqualTypeOf<Vec2>();
  expectTypeOf(fn("pair", ["float x"], (x) => [x, 1])(1)).toEqualTypeOf<Vec2>();
  expectTypeOf(query(split).at([1, 2], 3)).toEqualTypeOf<{ scaled: number[]; isBig: boolean }>();
  expectTypeOf(query(fn("f", ["vec3 v"], (v) => v.x)).at([1, 2, 3])).toEqualTypeOf<number>();
  expectTypeOf(iso.toGLSL([split])).toEqualTypeOf<string>();
  expectTypeOf(select(true, vec3(1), vec4(1))).toEqualTypeOf<iso.Vec4>();
  expectTypeOf(iso.pick(1, [vec3(1), vec4(1)])).toEqualTypeOf<iso.Vec4>();
  // @ts-expect-error
  select(true, vec3(1), iso.vec2(1));
  // @ts-expect-error
  mat3(1).mul(uv);
  // @ts-expect-error
  query(split).at(1, 3);
  // @ts-expect-error
  uv.sin(1);
});

it("everyday code needs no casts", () => {
  const centre = [0.5, 0.5];
  expectTypeOf(circle(uv, centre, 0.5)).toEqualTypeOf<Float>();
  expectTypeOf(uv.sub(centre)).toEqualTypeOf<Vec2>();
  const ease = <T extends NumericType>(x: Expr<T>): Expr<T> => x.mul(2).sin();
  expectTypeOf(ease(uv)).toEqualTypeOf<Vec2>();
});

it("mismatches do not compile", () => {
  // @ts-expect-error
  uv.add(vec3(1));
  // @ts-expect-error
  iso.add(uv, [1, 2, 3]);
  // @ts-expect-error
  uv.z;
  const [x, y, z] = uv;
  vec3(x, y, x);
  // @ts-expect-error
  vec3(x, y, z);
  // @ts-expect-error
  iso.hash(x, z);
  // @ts-expect-error
  uv.map((lane) => lane);
  // @ts-expect-error
  uv * 2;
  // @ts-expect-error
  vec4(uv, 1);
  // @ts-expect-error
  uv.dot(vec3(1));
  // @ts-expect-error
  time.lessThan(1).add(1);
  // @ts-expect-error
  select(time, 1, 0);
  // @ts-expect-error
  circle(uv, [0, 0, 0], 1);
  // @ts-expect-error
  fn("f", ["vec2 p"], (p) => p)(time);
  // @ts-expect-error
  loop(2, 0, () => uv);
  // @ts-expect-error
  render(uv, { width: 1, height: 1 });
});
