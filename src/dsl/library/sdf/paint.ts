import {
  asSize,
  asVec2,
  checkOptions,
  type Float,
  type FloatLike,
  minus,
  pixelSize,
  position,
  steepness,
  type Vec2,
  type Vec2Like,
} from "../../language/index.js";
import { withTrueCorners } from "./corners.js";
import { coverageOf, type Sampled } from "./coverage.js";
import { distanceOf } from "./expand.js";
import { byPattern } from "./patterns.js";
import { nodesOf, nounOf, rebuilt, type ShapeTree } from "./tree.js";

/** How a shadow falls. */
export interface ShadowOptions {
  /** (0.02, -0.03) by default. */
  readonly offset?: Vec2Like;
  /** How far the edge fades on each side; 0.05 by default. */
  readonly blur?: FloatLike;
}

/** No stretched shape comes near this slope. To say so lets the CPU skip the tiles that are far from it. */
const STEEPEST = 8;

function sampled(tree: ShapeTree, suffix: string): Sampled {
  const [distance, nodes] = [distanceOf(tree, position), nodesOf(tree)];
  const warps = nodes.filter((node) => node.isWarped);
  const isWarped = warps.length > 0;
  const slope = (): Float =>
    warps.every((node) => node.isGentle) ? steepness(distance).min(STEEPEST) : steepness(distance);
  return {
    name: nounOf(tree) + suffix,
    distance,
    steepness: isWarped ? slope().max(1e-9).named("steepness") : undefined,
    isSoft: !isWarped && nodes.some((node) => node.isSoft) && !nodes.some((node) => node.isPeriodic),
  };
}

/** What a stroke follows: the shape's edge, but for the paths in it that are open. */
export const asLines = (tree: ShapeTree): ShapeTree =>
  nodesOf(tree).some(({ lines }) => lines)
    ? rebuilt(tree, (node) => node.lines?.() ?? (node.keepsLines ? undefined : node))
    : tree;

export const fillCover = /* @__PURE__ */ byPattern((tree) => coverageOf(sampled(tree, "Cover")));

export const strokeCover = /* @__PURE__ */ byPattern((tree, width: Float) =>
  coverageOf(sampled(asLines(tree), "Stroke"), width.mul(0.5)),
);

const shadowOf = /* @__PURE__ */ byPattern((tree, blur: Float, offset: Vec2) => {
  const reach = blur.max(pixelSize().mul(0.75).named("leastBlur")).named("blur");
  return distanceOf(withTrueCorners(tree), position.sub(offset))
    .div(reach)
    .smoothstep(1, -1)
    .named(`${nounOf(tree)}Shadow`);
});

export function shadowCover(tree: ShapeTree, options: ShadowOptions): Float {
  const { offset = [0.02, -0.03], blur = 0.05 } = checkOptions("shadow", options, ["offset", "blur"]);
  return shadowOf(tree, asSize("shadow: blur", blur), asVec2("shadow: offset", offset));
}

export const glowCover = /* @__PURE__ */ byPattern((tree, radius: Float) => {
  const fade = minus(1, distanceOf(withTrueCorners(tree), position).div(radius.max(pixelSize())))
    .clamp(0, 1)
    .named("fade");
  return fade.pow(3).named(`${nounOf(tree)}Glow`);
});
