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
  type Vec4Like,
  wrap,
} from "../../language/index.js";

// As in the built-ins, a point is typed as a float here for brevity, but may be a vector.

/** Where noise is sampled: a point of one to four dimensions, in cells. */
export type NoisePoint = FloatLike | Vec2Like | Exclude<Vec3Like | Vec4Like, string>;

/** Options for every noise. */
export interface SeedOptions {
  /** Any number; each gives a pattern of its own. 0 by default. */
  readonly seed?: FloatLike;
}

/** Options for the noises that can tile. */
export interface NoiseOptions extends SeedOptions {
  /** Repeat after this many cells: a whole number, or one for each axis. */
  readonly period?: NoisePoint;
}

/** A random value in [0, 1) for each cell, given as its whole coordinates. */
export type CellHash = (cell: readonly Float[]) => Float;

const POINT_TYPES: readonly NodeType[] = ["float", "vec2", "vec3", "vec4"];

export function asPoint(subject: string, value: unknown): Float {
  const node = typeof value === "string" ? undefined : toNode(subject, value);
  return node && POINT_TYPES.includes(node.type) ? wrap(node) : reject(subject, "a float or a vector", value);
}

function asPeriod(subject: string, value: unknown, size: number): Float {
  const given = Array.isArray(value) ? value : typeof value === "number" ? [value] : lanesOf(asPoint(subject, value));
  if (given.length !== 1 && given.length !== size)
    reject(subject, `one number${size > 1 ? ` or ${size}` : ""}, like the point`, value);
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

/** How far (x, y) reaches in the direction that is `turn` of the way round a circle. */
function slopeInPlane(turn: Float, x: Float, y: Float): Float {
  const t = turn.mul(4).sub(2).named("t");
  return wave(t.abs().sub(1).named("s")).mul(x).add(wave(t).mul(y)).named("across");
}

/** A direction in 4D is one in the xy plane, one in the zw plane, and a quarter turn that leans from one to the other. */
function slopeIn4D(hash: Float, [x, y, z, w]: readonly Float[]): Float {
  const [first, second, third] = splitHash(hash, 3);
  const lean = third.named("lean");
  return slopeInPlane(first, x, y)
    .mul(wave(lean))
    .add(slopeInPlane(second, z, w).mul(wave(minus(1, lean))));
}

function slopeAlong(hash: Float, offset: readonly Float[]): Float {
  // A line has only two directions, which would make every hill alike, so there the steepness is random too.
  if (offset.length === 1) return wave(hash.mul(2).sub(1).named("t")).mul(offset[0]);
  if (offset.length === 4) return slopeIn4D(hash, offset);
  const [turn, height] = offset.length === 2 ? [hash] : splitHash(hash, 2);
  const flat = slopeInPlane(turn, offset[0], offset[1]);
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
