import {
  asSize,
  asVec2,
  checkOptions,
  type Float,
  type FloatLike,
  libraryFn,
  minus,
  painted,
  pixelSize,
  position,
  steepness,
  unitInPixels,
  type Vec2Like,
} from "../../language/index.js";
import { distanceOf } from "./expand.js";
import { isWarped, nounOf, type ShapeTree } from "./tree.js";

/** How a shadow falls. */
export interface ShadowOptions {
  /** (0.02, -0.03) by default. */
  readonly offset?: Vec2Like;
  /** How far the edge fades on each side; 0.05 by default. */
  readonly blur?: FloatLike;
}

const coverage = /* @__PURE__ */ libraryFn(
  { name: "coverage", role: "function", noun: "cover" },
  ["float past", "float pixelsPerUnit"],
  (past, pixels) => minus(0.5, past.mul(pixels)).clamp(0, 1),
);

/** The field at `position`, and the share of a pixel that lies inside an edge, given the field's value past that edge. */
function edgeOf(tree: ShapeTree): [distance: Float, coverAt: (past: Float) => Float] {
  const distance = painted(distanceOf(tree, position));
  const pixels = isWarped(tree) ? unitInPixels().div(steepness(distance).max(1e-9).named("steepness")) : unitInPixels();
  return [distance, (past) => coverage(past, pixels)];
}

export function fillCover(tree: ShapeTree): Float {
  const [distance, coverAt] = edgeOf(tree);
  return coverAt(distance).named(`${nounOf(tree)}Cover`);
}

export function strokeCover(tree: ShapeTree, width: Float): Float {
  const [distance, coverAt] = edgeOf(tree);
  const [reach, half] = [distance.abs().named("fromEdge"), width.mul(0.5)];
  // Taking away the far side makes a line that is thinner than a pixel fainter, rather than wider.
  return coverAt(reach.sub(half))
    .sub(coverAt(reach.add(half)))
    .named(`${nounOf(tree)}Stroke`);
}

export function shadowCover(tree: ShapeTree, options: ShadowOptions): Float {
  const { offset = [0.02, -0.03], blur = 0.05 } = checkOptions("shadow", options, ["offset", "blur"]);
  const reach = asSize("shadow: blur", blur).max(pixelSize().mul(0.75)).named("blur");
  const distance = distanceOf(tree, position.sub(asVec2("shadow: offset", offset)));
  return distance
    .div(reach)
    .smoothstep(1, -1)
    .named(`${nounOf(tree)}Shadow`);
}

export function glowCover(tree: ShapeTree, radius: Float): Float {
  const fade = minus(1, distanceOf(tree, position).div(radius.max(pixelSize())))
    .clamp(0, 1)
    .named("fade");
  return fade.pow(3).named(`${nounOf(tree)}Glow`);
}
