import {
  type Bool,
  type Float,
  float,
  libraryFn,
  minus,
  offCentre,
  outlined,
  painted,
  position,
  refine,
  type Vec2,
  vec2,
} from "../../language/index.js";

// The share of a pixel that a shape covers. The centre settles most pixels. Near an edge the four corners are sampled
// too, and if all five lie on one slope, that gives the answer. What is left is thin, touching or small, and is counted
// on a lattice of points.

const [FIRST_SAMPLES, LATTICE_SAMPLES] = [5, 65];

/** The lattice's step. Padovan numbers spread any run of its points evenly, and put the first four in different quarters. */
const LATTICE_STEP = [49 / 65, 37 / 65] as const;

/** An edge that is further from the centre than this, in pixels, misses the pixel. */
const HALF_DIAGONAL = 0.71;

/** A sample that is nearer to an edge than one part in this many of a pixel counts for less, so a seam has no vote. */
const SHARPNESS = 1024;

const helper = (name: string, noun: string, comment: string) => ({ name, noun, comment, role: "function" }) as const;

const sampleOffset = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helper("sampleOffset", "offset", "The pixel's centre, then its corners, then a shifted lattice."),
  ["float index", "vec2 shift"],
  (index, shift) => {
    const isFirst = index.lessThan(FIRST_SAMPLES).named("isFirst");
    const point = index.mul(LATTICE_STEP).add(isFirst.select(0.5, shift)).fract().sub(0.5).named("point");
    return point.mul(isFirst.select(SHARPNESS, 1)).clamp(-0.5, 0.5);
  },
);

const vote = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helper(
    "vote",
    "vote",
    "A sample's weight for inside and for outside. The lattice outweighs the rest.",
  ),
  ["float past", "float turn"],
  (past, turn) =>
    vec2(past.neg(), past)
      .mul(SHARPNESS ** 2)
      .clamp(0, turn.lessThan(FIRST_SAMPLES).select(1, SHARPNESS)),
);

const isSettled = (past: Float, turn: Float, isPlain: Bool): Bool =>
  past
    .abs()
    .greaterThan(HALF_DIAGONAL)
    .or(turn.equal(FIRST_SAMPLES - 1).and(isPlain));

// `rises` is the sum of the corners' rises above the centre, and of their squares: 0 and 1 on an even slope.

const isFillSettled = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helper("isFillSettled", "isDone", "Whether the edge misses the pixel, or runs straight through it."),
  ["float centre", "vec2 rises", "float turn", "float leastSlope"],
  (centre, { x: bend, y: slope }, turn, least) =>
    isSettled(centre, turn, bend.mul(bend).lessThan(slope.mul(0.04)).and(slope.greaterThan(least)).named("isPlain")),
);

/** It tests the squares of the distances, which have no crease along the middle of the line. */
const isStrokeSettled = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helper(
    "isStrokeSettled",
    "isDone",
    "Whether the line misses the pixel, or runs straight through it.",
  ),
  ["float centre", "vec2 rises", "float turn", "float halfWidth"],
  (centre, rises, turn, half) => {
    const bend = rises.x.mul(centre).mul(2).add(rises.y).sub(1).named("bend");
    return isSettled(centre.sub(half), turn, bend.abs().lessThan(centre.mul(0.25).add(0.1)));
  },
);

const ramp = (past: Float): Float => minus(0.5, past).clamp(0, 1);

const shareOf = (votes: Vec2): Float => votes.x.div(votes.x.add(votes.y).max(1e-9));

const isCounted = (votes: Vec2): Bool => votes.x.add(votes.y).greaterThan(FIRST_SAMPLES);

const fillCoverage = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helper("coverage", "cover", "The share of the votes, or a ramp across a straight edge."),
  ["float centre", "vec2 votes", "bool isPlain"],
  (centre, votes, isPlain) => {
    const isVoted = isCounted(votes).or(isPlain.and(votes.x.min(votes.y).equal(0)));
    return isVoted.named("isVoted").select(shareOf(votes), ramp(centre)).clamp(0, 1);
  },
);

const strokeCoverage = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helper("strokeCoverage", "cover", "The share of the votes, or what lies between a line's two sides."),
  ["float centre", "vec2 votes", "bool isPlain", "float halfWidth"],
  (centre, votes, isPlain, half) => {
    const isVoted = isCounted(votes).or(isPlain.and(votes.y.equal(0)));
    const between = ramp(centre.sub(half)).sub(ramp(centre.add(half)));
    return isVoted.named("isVoted").select(shareOf(votes), between.named("between")).clamp(0, 1);
  },
);

/** A field at `position`, and what is needed to paint it. */
export interface Sampled {
  /** That of the function in an export. */
  readonly name: string;
  readonly distance: Float;
  /** How many pixels one unit of the field spans. */
  readonly pixelsPerUnit: Float;
  /** The width of a pixel, in the units of `position`. */
  readonly pixel: Float;
  /** Its slope may be gentle, and is measured. In a fine pattern a gentle slope is only an alias. */
  readonly isSoft: boolean;
}

/** The coverage of where the field is negative, or with a `halfWidth`, of where it is within that of zero. */
export function coverageOf({ name, distance, pixelsPerUnit, pixel, isSoft }: Sampled, halfWidth?: Float): Float {
  const half = halfWidth?.mul(pixelsPerUnit).named("halfWidth");
  const inPixels = (field: Float): Float => (half ? field.abs() : field).mul(pixelsPerUnit);

  function coverAt(p: Vec2): Float {
    // Each pixel shifts the lattice by its own amount, so that a long thin line has the right ink on the whole.
    const shift = p.yx.mul(float(0.618).div(pixel)).named("shift");
    const start = { centre: float(0), rises: vec2(0), votes: vec2(0) };
    const last = refine(FIRST_SAMPLES + LATTICE_SAMPLES, start, (soFar, turn) => {
      const offset = sampleOffset(turn, shift).named("offset");
      const field = offCentre(distance, offset, p.add(offset.mul(pixel)));
      const centre = turn.equal(0).select(field, soFar.centre).named("centre");
      const [here, middle] = [inPixels(field).named("here"), inPixels(centre).named("middle")];
      const rise = here.sub(middle).named("rise");
      const rises = soFar.rises.add([rise, rise.mul(rise)]).named("rises");
      const isDone = half
        ? isStrokeSettled(middle, rises, turn, half)
        : isFillSettled(middle, rises, turn, isSoft ? 0.01 : 0.8);
      return { centre, rises, votes: soFar.votes.add(vote(half ? here.sub(half) : here, turn)), isDone };
    });
    const centre = inPixels(painted(last.centre));
    if (half) return strokeCoverage(centre, last.votes, last.isDone, half);
    // Until the corners are in, or past an uneven edge, they say nothing of the slope.
    const slope = isSoft ? last.isDone.select(last.rises.y.max(1e-9).sqrt(), 1).named("slope") : 1;
    return fillCoverage(centre.div(slope), last.votes, last.isDone);
  }

  return outlined({ name, role: "field", noun: "cover" }, "vec2", coverAt)(position);
}
