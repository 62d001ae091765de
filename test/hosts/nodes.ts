import { discardIf, fn, frontFacing, param, texture, uv, vec3, vec4 } from "isoshade";
import { text } from "isoshade/text";

// What the manual's picture lacks: a data texture, a bool, vectors, and a texture that is read two calls deep.

const tap = fn("tap", ["vec2 p"], (p) => texture("photo").sample(p).rgb);
const blur = fn("blur", ["vec2 p"], (p) => tap(p).add(tap(p.yx)).mul(0.5));

export const lettered = text("Sphinx of black quartz, judge my vow. ".repeat(2))
  .scale(param("size", 5))
  .fill(param("ink", [1, 0.8, 0.1]))
  .over(
    vec4(param("isBlurred", true).select(blur(uv.add(param("shift", [0.1, 0.3]))), texture("main").sample(uv).rgb), 1),
  );

export const sided = discardIf(frontFacing.select(vec3(uv, param("blue", 0)), vec3(0)), uv.x.lessThan(0.2));

/** Both have a name that three.js uses itself. */
export const dimmers = [0.5, 0.25].map((share) => fn("render", ["float x"], (x) => x.mul(share)));
