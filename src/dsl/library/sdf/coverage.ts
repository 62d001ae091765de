import {
  type Bool,
  type Float,
  helperHeading,
  libraryFn,
  minus,
  offCentre,
  outlined,
  painted,
  pixelSize,
  position,
  refine,
  unitInPixels,
  type Vec2,
  type Vec3,
  vec2,
  vec3,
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

const sampleOffset = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading(
    "sampleOffset",
    "offset",
    "A pixel's centre, then its corners, then a shifted lattice.",
  ),
  ["float i", "vec2 shift"],
  (index, shift) => {
    const isFirst = index.lessThan(FIRST_SAMPLES).named("isFirst");
    const place = index.mul(LATTICE_STEP).add(isFirst.select(0.5, shift)).named("place");
    const point = place.sub(place.floor()).sub(0.5).named("point");
    return point.mul(isFirst.select(SHARPNESS, 1)).clamp(-0.5, 0.5);
  },
);

/** On an even slope the corners' rises add up to 0, and their squares to the square of the slope. */
const addToProbe = (probe: Vec3, field: Float, scale: Float, index: Float, level: (field: Float) => Float): Vec3 => {
  const centre = index.equal(0).select(field, probe.x).named("centre");
  const rise = level(field).sub(level(centre)).mul(scale).named("rise");
  return vec3(centre, probe.yz.add([rise, rise.mul(rise)]));
};

const PROBE = ["vec3 probe", "float field", "float scale", "float i"] as const;
const PROBE_COMMENT = "The centre's value, and the sums of the rises from it and of their squares.";

const fillProbe = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading("probeFill", "probe", PROBE_COMMENT),
  PROBE,
  (probe, field, scale, index) => addToProbe(probe, field, scale, index, (value) => value),
);

const strokeProbe = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading("probeStroke", "probe", PROBE_COMMENT),
  PROBE,
  (probe, field, scale, index) => addToProbe(probe, field, scale, index, (value) => value.abs()),
);

const vote = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading("vote", "vote", "For inside, and for outside. The lattice outweighs the rest."),
  ["float past", "float i"],
  (past, index) => {
    const weight = past.mul(SHARPNESS ** 2).named("weight");
    return vec2(weight.neg(), weight).clamp(0, index.lessThan(FIRST_SAMPLES).select(1, SHARPNESS));
  },
);

const isSettled = (past: Float, index: Float, isPlain: Bool): Bool =>
  past
    .abs()
    .greaterThan(HALF_DIAGONAL)
    .or(index.equal(FIRST_SAMPLES - 1).and(isPlain.named("isPlain")));

const SETTLED_COMMENT = "Whether the edge misses the pixel, or runs straight through it.";

const isFillSettled = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading("isFillDone", "isDone", SETTLED_COMMENT),
  ["vec3 probe", "float scale", "float i", "float leastSlope"],
  ({ x: centre, y: bend, z: slope }, scale, index, least) =>
    isSettled(centre.mul(scale), index, bend.abs().min(1).mul(7).named("bend").pow(2).max(least).lessThan(slope)),
);

/** It tests the squares of the distances, which have no crease along the middle of the line. */
const isStrokeSettled = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading("isStrokeDone", "isDone", SETTLED_COMMENT),
  ["vec3 probe", "float scale", "float i", "float halfWidth"],
  (probe, scale, index, half) => {
    const centre = probe.x.abs().mul(scale).named("centre");
    const bend = probe.y.mul(centre).mul(2).add(probe.z).sub(1).named("bend");
    return isSettled(centre.sub(half), index, bend.abs().lessThan(centre.mul(0.25).add(0.1)));
  },
);

const ramp = (past: Float): Float => minus(0.5, past).clamp(0, 1);

/** The share of the votes, if the lattice was counted or they are `isAgreed`, and otherwise `estimate`. */
function counted(votes: Vec2, isAgreed: Bool, estimate: Float): Float {
  const total = votes.x.add(votes.y).named("total");
  const isVoted = total.greaterThan(FIRST_SAMPLES).or(isAgreed).named("isVoted");
  return isVoted.select(votes.x.div(total.max(1)).named("share"), estimate.named("ramp")).clamp(0, 1);
}

const fillCoverage = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading("coverage", "cover", "The share of the votes, or a ramp across a straight edge."),
  ["float centre", "vec2 votes", "bool isPlain"],
  (centre, votes, isPlain) => counted(votes, isPlain.and(votes.x.min(votes.y).equal(0)), minus(0.5, centre)),
);

const strokeCoverage = /* @__PURE__ */ libraryFn(
  /* @__PURE__ */ helperHeading(
    "strokeCoverage",
    "cover",
    "The share of the votes, or what lies between a line's two sides.",
  ),
  ["float centre", "vec2 votes", "bool isPlain", "float halfWidth"],
  (centre, votes, isPlain, half) =>
    counted(votes, isPlain.and(votes.y.equal(0)), ramp(centre.sub(half)).sub(ramp(centre.add(half)))),
);

/** A field at `position`, and what is needed to paint it. */
export interface Sampled {
  /** That of the function in an export. */
  readonly name: string;
  readonly distance: Float;
  /** How fast it changes with `position`, if it is no true distance. */
  readonly steepness?: Float;
  /** Its slope may be gentle, and is measured. In a fine pattern a gentle slope is only an alias. */
  readonly isSoft: boolean;
}

/** The coverage of where the field is negative, or with a `halfWidth`, of where it is within that of zero. */
export function coverageOf({ name, distance, steepness, isSoft }: Sampled, halfWidth?: Float): Float {
  const unit = unitInPixels();
  const scale = steepness ? unit.div(steepness).named("scale") : unit;
  const half = halfWidth?.mul(scale).named("halfWidth");

  function coverAt(p: Vec2): Float {
    // Each pixel shifts the lattice by its own amount, so that a long thin line has the right ink on the whole.
    const shift = p.yx.mul(unit).mul([0.618, 0.414]).named("shift");
    const start = { probe: vec3(0), votes: vec2(0) };
    const { probe, votes, isDone } = refine(FIRST_SAMPLES + LATTICE_SAMPLES, start, (soFar, index) => {
      const offset = sampleOffset(index, shift);
      const field = offCentre(distance, offset, p.add(offset.mul(pixelSize())).named("point"));
      const probe = (half ? strokeProbe : fillProbe)(soFar.probe, field, scale, index).named("probe");
      const past = half ? field.abs().mul(scale).sub(half) : field.mul(scale);
      const isDone = half
        ? isStrokeSettled(probe, scale, index, half)
        : isFillSettled(probe, scale, index, isSoft ? 0.01 : 0.9);
      return { probe, votes: soFar.votes.add(vote(past, index)), isDone };
    });
    const centre = probe.x.mul(scale);
    if (half) return painted(strokeCoverage(centre.abs(), votes, isDone, half), probe.x, scale, half);
    // Until the corners are in, or past an uneven edge, they say nothing of the slope.
    const slope = isSoft ? isDone.select(probe.z.max(1e-9).sqrt(), 1).named("slope") : 1;
    return painted(fillCoverage(centre.div(slope), votes, isDone), probe.x, scale);
  }

  return outlined({ name, role: "field", noun: "cover" }, "vec2", coverAt)(position).named("cover");
}
