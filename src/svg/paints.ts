import type { Element } from "@xmldom/xmldom";
import { float, vec2, vec3, vec4 } from "../dsl/expression/constructors.js";
import type { Bool, Float, Vec2, Vec4 } from "../dsl/expression/expr.js";
import { position } from "../dsl/expression/inputs.js";
import { palette } from "../dsl/library/colour/palettes.js";
import { composed, determinantOf, inverseOf, type Matrix, matrixOf, numbersOf } from "./matrix.js";
import { childrenOf } from "./xml.js";

/** Red, green, blue and alpha. */
export type Flat = readonly number[];

export const isColour = (paint: Flat | Vec4): paint is Flat => Array.isArray(paint);

export const numberOf = (element: Element, name: string, otherwise: number): number =>
  numbersOf(element, name)[0] ?? otherwise;

/** resvg writes every colour as #rrggbb. */
export const channelsOf = (hex: string): number[] =>
  [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);

/** How far along a gradient a point is, and whether the gradient reaches it at all. */
type Share = readonly [along: Float, isReached?: Bool];

/** A circle grows from the focus to the outer one. From a focus outside that, it sweeps only a cone. */
function radialShare(gradient: Element, p: Vec2): Share {
  const [cx, cy, r, fx, fy] = ["cx", "cy", "r", "fx", "fy"].map((name) => numberOf(gradient, name, 0));
  const offset = p.sub([fx, fy]).div(r).named("fromFocus");
  const drift = [(cx - fx) / r, (cy - fy) / r] as const;
  if (drift[0] === 0 && drift[1] === 0) return [offset.length()];
  const [square, along] = [offset.dot(offset).named("square"), offset.dot(drift).named("ahead")];
  const room = 1 - Math.hypot(...drift) ** 2;
  const discriminant = along.mul(along).add(square.mul(room)).named("discriminant");
  const t = square.div(along.add(discriminant.sqrt().mul(room < -1e-4 ? -1 : 1)));
  return room > 1e-4 ? [t] : [t, discriminant.greaterThan(0).and(along.greaterThan(0))];
}

function linearShare(gradient: Element, p: Vec2): Share {
  const [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map((name) => numberOf(gradient, name, 0));
  const square = (x2 - x1) ** 2 + (y2 - y1) ** 2;
  return [square === 0 ? float(1) : p.sub([x1, y1]).dot([(x2 - x1) / square, (y2 - y1) / square])];
}

/** A gradient at `position`. `space` takes its coordinates there. */
export function gradientPaint(gradient: Element, space: Matrix, opacity: number): Vec4 | Flat {
  const whole = composed(space, matrixOf(gradient, "gradientTransform"));
  if (!determinantOf(whole)) return [0, 0, 0, 0];
  const [a, b, c, d, x, y] = inverseOf(whole);
  const p = vec2(position.dot([a, c]), position.dot([b, d]))
    .add([x, y])
    .named("inGradient");
  const [share, isReached = true] = (gradient.localName === "linearGradient" ? linearShare : radialShare)(gradient, p);
  const spread = gradient.getAttribute("spreadMethod");
  const t = spread === "repeat" ? share.fract() : spread === "reflect" ? share.add(1).mod(2).sub(1).abs() : share;
  // resvg moves equal stops a hair apart, which would hide that they make an edge.
  const stops = childrenOf(gradient).map(
    (stop) => [Math.round(numberOf(stop, "offset", 0) * 1e5) / 1e5, stop] as const,
  );
  // Unlike CSS, SVG blends colour and alpha apart.
  const ramp = (read: (stop: Element) => number[]): Vec4 =>
    palette(
      t,
      stops.map(([offset, stop]) => [offset, vec3(read(stop))] as const),
    );
  const alphas = ramp((stop) => Array(3).fill(numberOf(stop, "stop-opacity", 1)));
  return vec4(
    ramp((stop) => channelsOf(stop.getAttribute("stop-color") as string)).rgb,
    alphas.r.mul(opacity).mul(float(isReached)),
  );
}
