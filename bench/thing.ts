import * as ast from "@thi.ng/shader-ast";
import { renderPixels, targetJS } from "@thi.ng/shader-ast-js";
import * as std from "@thi.ng/shader-ast-stdlib";
import { circleRows, type SceneName, TIME } from "./scenes.js";

// The scenes in thi.ng's shader-ast, with its standard library's shapes, hash and noise.

const {
  $x,
  $y,
  abs,
  add,
  assign,
  clamp,
  defn,
  div,
  float,
  floor,
  max,
  mix,
  mul,
  neg,
  ret,
  sub,
  sym,
  vec2,
  vec3,
  vec4,
} = ast;

type Body = (p: ast.Vec2Sym, size: number) => [statements: ast.Term<ast.Type>[], cover: ast.FloatTerm];

const cover = (distance: ast.FloatTerm, size: number): ast.FloatTerm => std.clamp01(sub(0.5, mul(distance, size / 2)));
const turn = (p: ast.Vec2Sym): ast.Term<"vec2"> =>
  assign(p, add(mul(p, Math.cos(TIME)), mul(vec2($y(p), neg($x(p))), Math.sin(TIME))));

const BODIES: Record<SceneName, Body> = {
  face(p, size) {
    const eye = std.sdfCircle(sub(vec2(abs($x(p)), $y(p)), vec2(0.3, 0.25)), float(0.15));
    return [[turn(p)], cover(max(std.sdfCircle(p, float(0.8)), neg(eye)), size)];
  },
  boxes(p, size) {
    const cell = sym(clamp(floor(add(div(p, 0.3), 0.5)), vec2(-2), vec2(2)));
    const half = vec2(add(mul(std.hash12(cell), 0.075), 0.02));
    return [[turn(p), cell], cover(sub(std.sdfBox2(sub(p, mul(cell, 0.3)), half), 0.03), size)];
  },
  clouds: (p) => [[], std.fit1101(std.additive("vec2", std.snoise2, 5)(mul(p, 2), vec2(0.618, 0.414), float(0.5)))],
  circles(p, size) {
    const nearest = sym(float(1e3));
    const joins = circleRows(200).map(([x, y, r]) =>
      assign(nearest, std.sdfSmoothUnion(nearest, std.sdfCircle(sub(p, vec2(x, y)), float(r)), float(0.05))),
    );
    return [[nearest, ...joins], cover(nearest, size)];
  },
};

/** Builds and compiles a scene. The result draws it. */
export function compileThing(name: SceneName, size: number): () => Uint32Array {
  const main = defn("vec4", "mainImage", ["vec2"], (fragCoord) => {
    const p = sym(sub(mul(fragCoord, 2 / size), 1));
    const [statements, share] = BODIES[name](p, size);
    return [p, ...statements, ret(vec4(mix(vec3(1 / 15, 2 / 15, 0.2), vec3(1, 215 / 255, 0), share), 1))];
  });
  const { mainImage } = targetJS().compile(ast.program([main]));
  return () => renderPixels(mainImage, new Uint32Array(size * size), size, size, 0, 0);
}
