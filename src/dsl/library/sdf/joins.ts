import { asCount, asSize, checkOptions, type Float, type FloatLike, float, vec2 } from "../../language/index.js";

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

/** Makes the distance to a union from the distances to its parts. */
export type Join = (a: Float, b: Float) => Float;

const STYLES = {
  smooth(a: Float, b: Float, size: Float): Float {
    const overlap = size.sub(a.sub(b).abs()).max(0).named("overlap");
    return a.min(b).sub(overlap.mul(overlap).mul(float(0.25).div(size.max(1e-9))));
  },
  chamfer: (a: Float, b: Float, size: Float): Float => a.min(b).min(a.add(b).sub(size).mul(Math.SQRT1_2)),
  round: (a: Float, b: Float, size: Float): Float =>
    a
      .min(b)
      .max(size)
      .sub(size.sub(vec2(a, b)).max(0).length()),
  stairs(a: Float, b: Float, size: Float, steps: Float): Float {
    const tread = size.div(steps);
    const zigzag = b.sub(a).sub(size).add(tread).mod(tread.mul(2)).sub(tread).abs();
    return a.min(b).min(zigzag.add(a).add(b).sub(size).mul(0.5));
  },
};

export function toJoin(caller: string, options: JoinOptions = {}): Join {
  const styles = Object.keys(STYLES) as (keyof typeof STYLES)[];
  if ("field" in Object(options))
    throw new TypeError(`${caller}: takes one other shape. Chain the calls, or use sdf.union([a, b, c]).`);
  checkOptions(caller, options, [...styles, "steps"]);
  const [style, second] = styles.filter((name) => options[name] !== undefined);
  if (second) throw new TypeError(`${caller}: got both ${style} and ${second}. Choose one.`);
  if (options.steps !== undefined && style !== "stairs")
    throw new TypeError(`${caller}: steps needs stairs, its length.`);
  if (!style) return (a, b) => a.min(b);
  const size = asSize(`${caller}: ${style}`, options[style]);
  const steps = asCount(`${caller}: steps`, options.steps ?? 3, 1);
  return (a, b) => STYLES[style](a, b, size, steps);
}
