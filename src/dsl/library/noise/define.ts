import {
  asCount,
  asSeed,
  cached,
  type Declaration,
  type Float,
  type FloatLike,
  fromLanes,
  hashWhole,
  LATTICE_EDGE,
  lanesOf,
  libraryFn,
  minus,
  type NodeType,
  reject,
  SEED_COMMENT,
  seedState,
  sizeOf,
  toNode,
  type Vec2Like,
  type Vec3Like,
  wrap,
} from "../../language/index.js";

// As in the built-ins, a point is typed as a float here for brevity, but is a vec2 or a vec3.

/** Where noise is sampled: a 2D or 3D point, in cells. */
export type NoisePoint = Vec2Like | Exclude<Vec3Like, string>;

/** Options for every noise. */
export interface SeedOptions {
  /** Any number; each gives a pattern of its own. 0 by default. */
  readonly seed?: FloatLike;
}

/** Options for the noises that can tile. */
export interface NoiseOptions extends SeedOptions {
  /** Repeat after this many cells: a whole number, or one for each axis. */
  readonly period?: FloatLike | NoisePoint;
}

/** A random value in [0, 1) for each cell, given as its whole coordinates. */
export type CellHash = (cell: readonly Float[]) => Float;

export function asPoint(subject: string, value: unknown): Float {
  const node = typeof value === "string" ? undefined : toNode(subject, value);
  return node?.type === "vec2" || node?.type === "vec3" ? wrap(node) : reject(subject, "a vec2 or a vec3", value);
}

function asPeriod(subject: string, value: unknown, size: number): Float {
  const given = Array.isArray(value)
    ? value
    : typeof value === "number"
      ? [value]
      : lanesOf(wrap(toNode(subject, value)));
  if (given.length !== 1 && given.length !== size) reject(subject, `one number or ${size}, like the point`, value);
  return fromLanes(Array.from({ length: size }, (_, axis) => asCount(subject, given[axis] ?? given[0], 1)));
}

/**
 * Makes a noise that becomes one GLSL function for each form in use. `body` may take one more float, which the
 * caller passes on.
 */
export function defineNoise(
  name: string,
  body: (p: Float, hashOf: CellHash, extra: Float) => Float,
  extraName?: string,
) {
  const forms = new Map<string, (...args: FloatLike[]) => Float>();
  return (caller: string, point: unknown, { seed = 0, period }: NoiseOptions, extra?: Float): Float => {
    const p = asPoint(`${caller}: p`, point);
    const periods = period === undefined ? [] : [asPeriod(`${caller}: period`, period, sizeOf(p))];
    const params = [
      `${p.type} p`,
      "float seed",
      ...periods.map(() => `${p.type} period`),
      ...(extraName ? [`float ${extraName}`] : []),
    ] as Declaration[];
    function trace(at: Float, state: Float, ...rest: Float[]): Float {
      const sizes = periods.length > 0 ? lanesOf(rest[0]) : undefined;
      // The half keeps a rough native quotient away from the whole numbers.
      const wrapped = (index: Float, size: Float): Float =>
        index.sub(index.add(0.5).div(size.max(1)).floor().mul(size));
      const hashOf: CellHash = (cell) =>
        hashWhole(fromLanes(sizes ? cell.map((index, axis) => wrapped(index, sizes[axis])) : cell), state);
      return body(at.clamp(-LATTICE_EDGE, LATTICE_EDGE).named("point"), hashOf, rest[rest.length - 1]).clamp(0, 1);
    }
    const form = cached(forms, params.join(), () =>
      libraryFn({ name, role: "function", noun: "noise", comment: SEED_COMMENT }, params as "float"[], trace),
    );
    return form(p, seedState(asSeed(`${caller}: seed`, seed)), ...periods, ...(extra ? [extra] : []));
  };
}

/** Splits one hash into `count` values in (0, 1), with an equal share of its bits each. */
export function splitHash(hash: Float, count: number): Float[] {
  const levels = 2 ** (24 / count);
  return Array.from({ length: count }, (_, part) => {
    const digits = hash.mul(levels ** part).named("digits");
    const rest = part === 0 ? hash : digits.sub(digits.floor());
    return rest
      .mul(levels)
      .floor()
      .add(0.5)
      .mul(1 / levels);
  });
}

/** Two parabolas that stand in for sin(πt / 2) on -2..2. They keep a circle's symmetry, at a length of 1 to 1.06. */
const wave = (t: Float): Float => t.mul(minus(2, t.abs()));

function slopeAlong(hash: Float, offset: readonly Float[]): Float {
  const [turn, height] = offset.length === 2 ? [hash] : splitHash(hash, 2);
  const t = turn.mul(4).sub(2).named("t");
  const flat = wave(t.abs().sub(1).named("s")).mul(offset[0]).add(wave(t).mul(offset[1])).named("across");
  if (!height) return flat;
  // 1 - z⁴ stands in for √(1 - z²), and 16/15 gives z the same variance as the other axes.
  const z = height.mul(2).sub(1).named("z");
  return flat.mul(minus(1, z.pow(4))).add(z.mul(16 / 15).mul(offset[2]));
}

const slopeFunctions = new Map<NodeType, (hash: Float, offset: Float) => Float>();

/** The dot product of an offset with a random direction that has no favourite axis. */
export const randomSlope = (hash: Float, offset: Float): Float =>
  cached(slopeFunctions, offset.type, () =>
    libraryFn(
      {
        name: "randomSlope",
        role: "function",
        noun: "slope",
        comment: "The dot product of an offset with a random direction.",
      },
      ["float random", `${offset.type} offset`],
      (random, along) => slopeAlong(random, lanesOf(along)),
    ),
  )(hash, offset);
