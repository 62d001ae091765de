import {
  asFloat,
  checkChoice,
  checkOptions,
  type Float,
  type FloatLike,
  float,
  foldNeighbours,
  fromLanes,
  hashWhole,
  lanesOf,
  minus,
  type State,
  sizeOf,
} from "../../language/index.js";
import { type CellHash, defineNoise, type NoiseOptions, type NoisePoint, splitHash } from "./define.js";

/** Options for `noise.worley`. */
export interface WorleyOptions extends NoiseOptions {
  /**
   * What to measure. `"f1"` (default) is the distance to the nearest point, and `"f2"` that to the second nearest
   * and `"border"` that to the cell's edge, both scaled to fill 0..1. `"id"` is a random value for each cell.
   */
  readonly feature?: "f1" | "f2" | "id" | "border";
  /** How far each point strays from the middle of its square, from 0 to 1 (default). */
  readonly jitter?: FloatLike;
}

/** Where a cell's point is within it. One hash would leave four axes only 64 places each, so they get a second. */
function spotOf(hash: Float, size: number): Float[] {
  if (size === 1) return [hash];
  if (size < 4) return splitHash(hash, size);
  return [hash, hashWhole(hash.mul(2 ** 24), float(2))].flatMap((each) => splitHash(each, 2));
}

/** Folds over the points within `reach` squares. Any other is at least `reach` away, so each result stops short of that. */
function foldSites<S extends State>(
  p: Float,
  hashOf: CellHash,
  jitter: Float,
  reach: number,
  initial: S,
  step: (state: S, toSite: Float, hash: Float) => S,
): S {
  const cell = p.floor().named("cell");
  const toMiddle = minus(0.5, p.sub(cell)).named("toMiddle");
  return foldNeighbours(Array(sizeOf(p)).fill(reach), initial, (state, steps) => {
    const offsets = steps.map((step, axis) => step.named(`step${"XYZW"[axis]}`));
    const hash = hashOf(lanesOf(cell).map((index, axis) => index.add(offsets[axis]).named(`cell${"XYZW"[axis]}`)));
    const stray = fromLanes(spotOf(hash, sizeOf(p)))
      .named("spot")
      .sub(0.5)
      .mul(jitter.clamp(0, 1).named("spread"))
      .named("stray");
    return step(state, fromLanes(offsets).add(toMiddle).add(stray).named("toSite"), hash);
  });
}

function nearestSite(p: Float, hashOf: CellHash, jitter: Float): { least: Float; site: Float; hash: Float } {
  return foldSites(p, hashOf, jitter, 2, { least: float(9), site: p.mul(0), hash: float(0) }, (best, toSite, hash) => {
    const square = toSite.dot(toSite).named("square");
    const isNearer = square.lessThan(best.least);
    return {
      least: best.least.min(square),
      site: isNearer.select(toSite, best.site),
      hash: isNearer.select(hash, best.hash),
    };
  });
}

/** By dimension: what makes each distance fill 0..1. The more axes there are, the more alike the neighbours. */
const SECOND_SCALES = [2 / 3, 2 / 3, 2 / 3, 0.8];
const BORDER_SCALES = [4 / 3, 1.5, 1.5, 1.8];

type Feature = (p: Float, hashOf: CellHash, jitter: Float) => Float;

const f1: Feature = (p, hashOf, jitter) =>
  foldSites(p, hashOf, jitter, 1, { least: float(1) }, ({ least }, toSite) => ({
    least: least.min(toSite.dot(toSite)),
  })).least.sqrt();

const f2: Feature = (p, hashOf, jitter) =>
  foldSites(p, hashOf, jitter, 2, { least: float(4), second: float(4) }, ({ least, second }, toSite) => {
    const square = toSite.dot(toSite).named("square");
    return { least: least.min(square), second: second.min(least.max(square)) };
  })
    .second.sqrt()
    .mul(SECOND_SCALES[sizeOf(p) - 1]);

/** The hash's leading bits place the point, so the id comes from hashing it again. */
const id: Feature = (p, hashOf, jitter) => hashWhole(nearestSite(p, hashOf, jitter).hash.mul(2 ** 24), float(1));

const border: Feature = (p, hashOf, jitter) => {
  const { least, site } = nearestSite(p, hashOf, jitter);
  const unseen = minus(2, least.sqrt()).mul(0.5);
  return foldSites(p, hashOf, jitter, 2, { edge: unseen }, ({ edge }, toSite) => {
    const apart = toSite.sub(site).named("apart");
    const square = apart.dot(apart).named("square");
    return {
      edge: square
        .greaterThan(1e-9)
        .select(edge.min(toSite.add(site).dot(apart).mul(square.max(1e-9).inversesqrt()).mul(0.5)), edge),
    };
  }).edge.mul(BORDER_SCALES[sizeOf(p) - 1]);
};

const FEATURES = {
  f1: /* @__PURE__ */ defineNoise("worleyNoise", f1, "jitter"),
  f2: /* @__PURE__ */ defineNoise("worleySecond", f2, "jitter"),
  id: /* @__PURE__ */ defineNoise("worleyId", id, "jitter"),
  border: /* @__PURE__ */ defineNoise("worleyBorder", border, "jitter"),
};

/** Steven Worley's cellular noise in 0..1, from one random point in each cell of a unit grid. */
export function worley(p: NoisePoint, options: WorleyOptions = {}): Float {
  const { feature = "f1", jitter = 1 } = checkOptions("noise.worley", options, ["seed", "period", "feature", "jitter"]);
  const measure = FEATURES[checkChoice("noise.worley: feature", feature, ["f1", "f2", "id", "border"])];
  return measure("noise.worley", p, options, asFloat("noise.worley: jitter", jitter));
}
