import {
  asFloat,
  asSeed,
  asSize,
  checkOptions,
  checkWhole,
  type Expr,
  type Float,
  type FloatLike,
  float,
  fromLanes,
  type Handle,
  indices,
  lanesOf,
  minus,
  operate,
  outlined,
  reject,
  seedState,
  sizeOf,
  slopes,
  type TypeOf,
  type Vec2Like,
  type Vec3Like,
} from "../../language/index.js";
import { asPoint, type NoiseOptions, type NoisePoint } from "./define.js";

/** A noise to build on: `noise.simplex` and its kin, or your own function that gives 0..1 and passes the options on. */
export type Basis = (p: NoisePoint, options: NoiseOptions) => FloatLike;

/** Options for the sums of octaves. */
export interface FractalOptions extends NoiseOptions {
  /** How many layers, as a plain number from 1 to 16; 5 by default. */
  readonly octaves?: number;
  /** How much finer each layer is than the last; 2 by default. With a period it must be a plain whole number. */
  readonly lacunarity?: FloatLike;
  /** How much fainter each layer is than the last; 0.5 by default. */
  readonly gain?: FloatLike;
}

/** Options for `noise.warp`. */
export interface WarpOptions extends FractalOptions {
  /** The furthest that a point moves on each axis; 0.5 by default. */
  readonly strength?: FloatLike;
}

const FRACTAL_OPTIONS = ["octaves", "lacunarity", "gain", "seed", "period"] as const;

/** Moves each octave's lattice off the last one's, whose zeros would otherwise line up. */
const SHIFT = [0.618, 0.414, 0.732, 0.317];

/** Keeps the seeds of octaves and of axes clear of those that a user would try next. */
const [OCTAVE_SEED, AXIS_SEED] = [1009, 65_537];

/** A seed that is small enough for those offsets not to be rounded away. */
function offsettable(caller: string, given: unknown): Float {
  const seed = asSeed(`${caller}: seed`, given);
  return seed
    .abs()
    .lessThan(2 ** 23)
    .select(seed, seedState(seed).mul(0.25).floor());
}

/** One octave. A basis that never looks at a `needed` option would quietly give the wrong pattern. */
function sample(caller: string, basis: Basis, p: Handle, options: NoiseOptions, needed: readonly string[]): Float {
  const unread = new Set<string | symbol>(needed);
  const watched = new Proxy(options, {
    get(given, option): unknown {
      unread.delete(option);
      return Reflect.get(given, option);
    },
  });
  const value = asFloat(`${caller}: the basis's result`, basis(p as NoisePoint, watched));
  if (unread.size === 0) return value;
  throw new TypeError(
    `${caller}: the basis ignores the ${[...unread].join(" and the ")}. Pass its options on, as in (p, options) => noise.perlin(p, options).`,
  );
}

function sumOctaves(
  caller: string,
  basis: Basis,
  point: unknown,
  options: FractalOptions,
  shape: (value: Float) => Float,
  needsSeed = options?.seed !== undefined,
): Float {
  const { octaves = 5, lacunarity = 2, gain = 0.5, seed = 0, period } = checkOptions(caller, options, FRACTAL_OPTIONS);
  if (typeof basis !== "function") reject(`${caller}: the basis`, "a function, such as noise.simplex", basis);
  checkWhole(`${caller}: octaves`, octaves, 1, 16);
  if (period !== undefined && !(Number.isInteger(lacunarity) && (lacunarity as number) >= 1))
    reject(`${caller}: with a period, lacunarity`, "a whole number", lacunarity);
  const p = asPoint(`${caller}: p`, point);
  const [finer, fainter, firstSeed] = [
    asFloat(`${caller}: lacunarity`, lacunarity),
    asSize(`${caller}: gain`, gain),
    offsettable(caller, seed),
  ];
  const needed = [...(needsSeed ? ["seed"] : []), ...(period === undefined ? [] : ["period"])];
  const cells = Array.isArray(period) && period.length === 1 ? period[0] : period;
  function fractal(origin: Float): Float {
    let [sum, total, weight, frequency] = [float(0), float(0), float(1), float(1)];
    for (let octave = 0; octave < octaves; octave++) {
      const at = origin
        .mul(frequency)
        .add(fromLanes(SHIFT.slice(0, sizeOf(p)).map((shift) => float((shift * octave) % 1))));
      const tiling = period === undefined ? {} : { period: octave === 0 ? period : operate("mul", cells, frequency) };
      const layer = sample(caller, basis, at, { seed: firstSeed.add(octave * OCTAVE_SEED), ...tiling }, needed);
      [sum, total] = [sum.add(shape(layer).mul(weight)).named("sum"), total.add(weight)];
      [weight, frequency] = [weight.mul(fainter).named("weight"), frequency.mul(finer).named("frequency")];
    }
    return sum.mul(float(1).div(total)).clamp(0, 1);
  }
  const name = caller.replace("noise.", "");
  return outlined(
    { name: name === "warp" || name === "curl" ? `${name}Field` : name, role: "field", noun: "fractal" },
    p.type,
    fractal,
  )(p);
}

const fold = (value: Float): Float => value.mul(2).sub(1).abs();

/** Fractal Brownian motion in 0..1: the weighted mean of ever finer, fainter layers of a noise. */
export const fbm = (basis: Basis, p: NoisePoint, options: FractalOptions = {}): Float =>
  sumOctaves("noise.fbm", basis, p, options, (value) => value);

/** Like `fbm`, but each layer is folded about its middle, which leaves billows with dark creases. */
export const turbulence = (basis: Basis, p: NoisePoint, options: FractalOptions = {}): Float =>
  sumOctaves("noise.turbulence", basis, p, options, fold);

/** Like `fbm`, but each layer is folded into sharp, bright ridges, as in Ken Musgrave's terrains. */
export const ridged = (basis: Basis, p: NoisePoint, options: FractalOptions = {}): Float =>
  sumOctaves("noise.ridged", basis, p, options, (value) => minus(1, fold(value)).pow(2));

/** `count` unrelated fractals at one point, of a single octave unless the options say more. */
function fields(caller: string, basis: Basis, p: Float, options: FractalOptions, count: number): Float[] {
  const seed = offsettable(caller, options.seed ?? 0);
  // Only their seeds tell several fields apart.
  const needsSeed = count > 1 || options.seed !== undefined;
  return indices(count).map((axis) => {
    const own = { ...options, octaves: options.octaves ?? 1, seed: seed.add((axis + 1) * AXIS_SEED) };
    return sumOctaves(caller, basis, p, own, (value) => value, needsSeed);
  });
}

/** Domain warping: the point, pushed about by noise. Sample a noise or a shape there. It has one octave by default. */
export function warp<const P extends NoisePoint>(basis: Basis, p: P, options: WarpOptions = {}): Expr<TypeOf<P>> {
  const { strength = 0.5, ...rest } = checkOptions("noise.warp", options, ["strength", ...FRACTAL_OPTIONS]);
  const point = asPoint("noise.warp: p", p);
  const push = fromLanes(fields("noise.warp", basis, point, rest, sizeOf(point)))
    .mul(2)
    .sub(1);
  return point.add(push.mul(asFloat("noise.warp: strength", strength))) as never;
}

/** Robert Bridson's curl noise: a swirling velocity with no sources or sinks, in 2D or 3D. It has one octave by default. */
export function curl<const P extends Vec2Like | Exclude<Vec3Like, string>>(
  basis: Basis,
  p: P,
  options: FractalOptions = {},
): Expr<TypeOf<P>> {
  const point = asPoint("noise.curl: p", p).named("point");
  if (![2, 3].includes(sizeOf(point)))
    reject("noise.curl: p", "a vec2 or a vec3, as a curl exists only in 2D and 3D", p);
  const potentials = fields(
    "noise.curl",
    basis,
    point,
    checkOptions("noise.curl", options, FRACTAL_OPTIONS),
    sizeOf(point) === 2 ? 1 : 3,
  );
  const [a, b, c] = potentials.map((potential) => lanesOf(slopes(potential, point)));
  return fromLanes(b ? [c[1].sub(b[2]), a[2].sub(c[0]), b[0].sub(a[1])] : [a[1], a[0].neg()]) as never;
}
