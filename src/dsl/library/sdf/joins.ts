import {
  asCount,
  asSize,
  type Bounds,
  checkOptions,
  define,
  type Float,
  type FloatLike,
  float,
  SUM_LIMIT,
  vec2,
  vec3,
} from "../../language/index.js";
import { further, grown, nearer, type Reach } from "./reach.js";
import type { Minimum } from "./tree.js";

// The smooth minimum is Inigo Quilez's quadratic one. The other three are the Mercury group's.

/** How two shapes meet: at most one style, with its size. With none they meet in a sharp corner. */
export interface JoinOptions {
  /** Melts them together where their distances differ by less than this. */
  readonly smooth?: FloatLike;
  /** Cuts across the corner, this far along each side. */
  readonly chamfer?: FloatLike;
  /** Fills the corner with an arc of this radius. */
  readonly round?: FloatLike;
  /** Fills the corner with a staircase this long. */
  readonly stairs?: FloatLike;
  /** The steps of `stairs`; 3 by default. */
  readonly steps?: FloatLike;
}

/** A way for shapes to meet. */
export interface Join {
  readonly isSoft: boolean;
  /** The distance to a union, from the distances to its parts. */
  readonly min: Minimum;
  /** The same for an intersection. */
  max(a: Float, b: Float): Float;
  /** The reach of a union. */
  reach(a: Reach, b: Reach): Reach;
  /** The reach of a union of any number of shapes, all within this one. */
  around(reach: Reach): Reach;
}

const SHARP: Join = {
  isSoft: false,
  min: (a, b) => a.min(b),
  max: (a, b) => a.max(b),
  reach: further,
  around: (reach) => reach,
};

function style(name: string, body: (a: Float, b: Float, size: Float, steps: Float) => Float) {
  const declared = ["a", "b", "size", "steps"].slice(0, body.length);
  const bounds: Readonly<Record<string, Bounds>> = { size: [0, SUM_LIMIT], steps: [1, SUM_LIMIT] };
  const minimum = define<Float[], Float>(
    { name, role: "primitive", noun: "nearest" },
    declared.map((each) => ({ name: each, type: "float", bounds: bounds[each] })),
    body,
  );
  return (...args: Parameters<typeof body>): Float => minimum(...args.slice(0, declared.length));
}

const STYLES = {
  smooth: /* @__PURE__ */ style("smoothMin", (a, b, size) => {
    // In this order, the slopes of `abs` and `min` break a tie in the same way.
    const overlap = size.sub(b.sub(a).abs()).max(0).named("overlap");
    return a.min(b).sub(overlap.mul(overlap).mul(float(0.25).div(size.max(1e-9))));
  }),
  chamfer: /* @__PURE__ */ style("chamferMin", (a, b, size) => a.min(b).min(a.add(b).sub(size).mul(Math.SQRT1_2))),
  round: /* @__PURE__ */ style("roundMin", (a, b, size) => {
    const overlap = size.sub(vec2(a, b)).max(0).named("overlap");
    return a.min(b).max(size).sub(overlap.length());
  }),
  stairs: /* @__PURE__ */ style("stairsMin", (a, b, size, steps) => {
    const tread = size.div(steps).named("tread");
    const zigzag = b.sub(a).sub(size).add(tread).mod(tread.mul(2)).sub(tread).abs().named("zigzag");
    return a.min(b).min(zigzag.add(a).add(b).sub(size).mul(0.5));
  }),
};

export const JOIN_OPTIONS = ["smooth", "chamfer", "round", "stairs", "steps"] as const;

export function toJoin(caller: string, options?: JoinOptions): Join {
  if (options === undefined) return SHARP;
  if ("tree" in Object(options))
    throw new TypeError(
      `${caller}: takes one other shape or solid. Chain the calls, or use sdf.union([a, b, c]) or sdf3.union.`,
    );
  checkOptions(caller, options, JOIN_OPTIONS);
  const [name, second] = (Object.keys(STYLES) as (keyof typeof STYLES)[]).filter((each) => options[each] !== undefined);
  if (second) throw new TypeError(`${caller}: got both ${name} and ${second}. Choose one.`);
  if (options.steps !== undefined && name !== "stairs")
    throw new TypeError(`${caller}: steps needs stairs, its length.`);
  if (!name) return SHARP;
  const size = asSize(`${caller}: ${name}`, options[name]);
  const steps = asCount(`${caller}: steps`, options.steps ?? 3, 1);
  const min = (a: Float, b: Float): Float => STYLES[name](a, b, size, steps);
  // Inside, the other joins fall faster than distance does, so a shape that is shrunk may keep its filling.
  const inwards = (reach: Reach): Reach => (name === "smooth" ? reach : vec3(reach.xy, 0));
  return {
    isSoft: true,
    min,
    max: (a, b) => min(a.neg(), b.neg()).neg(),
    reach(a, b) {
      // What fills the corner is within its size of both shapes, and well within that of the nearer.
      const either = further(a, b);
      const filling = nearer(
        nearer(grown(a, size), grown(b, size)),
        grown(either, size.mul(name === "smooth" ? 0.25 : 0.5)),
      );
      return inwards(vec3(either.x.max(filling.x), either.yz));
    },
    around: (reach) => inwards(grown(reach, size)),
  };
}
