import { indices } from "../collections.js";
import { laneCount, type Type } from "../dsl/ir/types.js";
import * as iso from "../index.js";
import { ARITHMETIC, type Loose, library, OPERATIONS } from "./operations.js";

// A program is a list of steps, each taking its arguments from the values so far. Any part of such a list is also
// well typed, so a failing program can be shrunk freely.

/** Spare whole numbers for a step to choose with, and floats for it to use. */
interface Choices {
  readonly picks: readonly number[];
  readonly numbers: readonly number[];
}

export type Step = Choices &
  (
    | { readonly operation: number }
    | { readonly kind: "fn" | "loop"; readonly count: number; readonly body: readonly Step[] }
  );

export interface Recipe {
  readonly steps: readonly Step[];
  readonly showsAll: boolean;
  readonly drops: boolean;
  readonly frame: iso.ImageOptions;
}

/** What building a program keeps count of. Programs that share it have distinct params. */
export interface Tally {
  params: number;
  readonly used: Set<string>;
}

const NUMERIC = ["float", "vec2", "vec3", "vec4"] as const;
const TYPES = [...NUMERIC, "bool", "mat2", "mat3"] as const;

// biome-ignore format: one number a line would hide the list's shape
export const HARD_NUMBERS = [
  0, -0, 1, -1, 0.5, 2, 3, -3, 0.1, Math.PI, 1e-7, -1e-7, 1e-20, 2 ** -103, 2 ** -102, -1e-30, 1e-40,
  2 ** 23 + 1, 2 ** 24, 1e10, -1e20, 2 ** 100, -1e30, 3e38,
];

const { fragCoord, mouse, position, resolution, time, uv } = iso;
const wholeGrid = fragCoord.floor().sub(3);
const STARTERS = [
  time,
  mouse,
  resolution,
  fragCoord,
  wholeGrid,
  uv,
  position,
  wholeGrid.x,
  position.y,
  position.x,
] as unknown as Loose[];

export const fromNumbers = (type: Type, values: readonly iso.FloatLike[]): Loose =>
  type === "bool"
    ? library.greaterThan(values[0], values[1])
    : library[type](...indices(laneCount(type)).map((lane) => values[(lane + (lane >> 2)) % values.length]));

/** A literal, a param, something that varies at the scale of the numbers, or (most often) a recent value. */
function argument(tally: Tally, pool: readonly Loose[], type: Type, pick: number, spare: readonly number[]): Loose {
  const numbers = spare.map((_, at) => spare[(at + pick) % 4]);
  const recent = pool.filter((value) => value.type === type).slice(-5);
  const source = pick % 8;
  if (source === 7) return fromNumbers(type, numbers);
  if (source === 6) {
    const { x, y, z, w } = library.param(`p${tally.params++}`, numbers);
    return type === "bool" ? library.param(`p${tally.params++}`, pick % 16 > 7) : fromNumbers(type, [x, y, z, w]);
  }
  if (source === 5 || recent.length === 0)
    return fromNumbers(
      type,
      [position.x, position.y, wholeGrid.y, uv.x].map((value, at) => value.mul(numbers[at])),
    );
  return recent[recent.length - 1 - (source % recent.length)];
}

const last = (values: readonly Loose[]): Loose => values[values.length - 1];

function run(tally: Tally, steps: readonly Step[], outer: readonly Loose[]): Loose[] {
  const pool = [...outer];
  for (const step of steps) {
    const { picks, numbers } = step;
    const take = (type: Type, at: number): Loose => argument(tally, pool, type, picks[at], numbers);
    if ("operation" in step) {
      const { name, types, apply } = OPERATIONS[step.operation];
      const resolve = (type: string, at: number): Type => {
        if (type === "A") return TYPES[picks[5] % TYPES.length];
        if (type === "S" && picks[at] % 3 === 2) return "float";
        return type.length === 1 ? NUMERIC[picks[5] % 4] : (type as Type);
      };
      tally.used.add(name);
      pool.push(
        apply(
          types.map((type, at) => take(resolve(type, at), at)),
          picks,
        ) as Loose,
      );
      continue;
    }
    const types = [TYPES[picks[4] % TYPES.length], NUMERIC[picks[5] % 4]];
    if (step.kind === "fn" && step.count % 3 === 0) {
      const f = iso.fn("g", types as "vec4"[], (...args) => {
        const inner = run(tally, step.body, [...pool, ...args]);
        return { last: last(inner), other: inner[inner.length - 2] };
      });
      pool.push(
        ...Object.values(f(take(types[0], 0), take(types[1], 1))),
        f(take(types[0], 2), take(types[1], 3)).last,
      );
    } else if (step.kind === "fn") {
      const f = iso.fn("f", types as "vec4"[], (...args) => last(run(tally, step.body, [...pool, ...args])));
      pool.push(f(take(types[0], 0), take(types[1], 1)), f(take(types[0], 2), take(types[1], 3)));
    } else {
      const limit = asVec4(take("float", 2)).x;
      const isPast = ({ a, b }: Record<"a" | "b", Loose>, i: unknown): Loose => {
        const looked = run(tally, step.body.slice(0, picks[3] % 4 === 3 ? 1 : 0), [...pool, i as Loose, a, b]);
        return library.greaterThan(asVec4(last(looked)).y, limit);
      };
      const until = picks[3] % 2 ? (isPast as never) : undefined;
      if (until) tally.used.add("until");
      const final = iso.loop(
        step.count,
        { a: take(types[0], 0), b: take(types[1], 1) },
        ({ a, b }, i) => {
          const inner = run(tally, step.body, [...pool, i as unknown as Loose, a, b]);
          const latest = (type: Type): Loose => last(inner.filter((value) => value.type === type));
          return { a: latest(types[0]), b: latest(types[1]).add(asVec4(a).x.mul(asVec4(last(inner)).y)) };
        },
        { until },
      );
      pool.push(final.a, final.b);
    }
    tally.used.add(step.kind);
  }
  return pool;
}

export function asVec4(value: iso.Handle): iso.Vec4 {
  // Each component of a mat3 counts towards one of these.
  if (value.type === "mat3") return asVec4(library.mul(value, [1, 0.75, -1.5]));
  if (value.type === "vec2") return (value as Loose).xyxy;
  if (value.type === "vec3") return (value as Loose).xyzx;
  return library.vec4(value.type === "bool" ? library.float(value) : value);
}

/** Shows each value in its own diagonal stripes, so that none hides behind a later step. */
export function striped(values: readonly iso.Handle[]): iso.Vec4 {
  const { x, y } = fragCoord.floor();
  const index = x.add(y.mul(3));
  const stripe = index.sub(
    index
      .add(0.5)
      .mul(1 / values.length)
      .floor()
      .mul(values.length),
  );
  return values.map(asVec4).reduce((rest, value, at) => stripe.equal(at).select(value, rest));
}

/** The picture, the options to draw it with, and the names of the operations in it. */
export function buildProgram({ steps, showsAll, drops, frame }: Recipe, tally: Tally = { params: 0, used: new Set() }) {
  const values = run(tally, steps, STARTERS).slice(STARTERS.length);
  const colour = striped(showsAll ? values : values.slice(-3));
  if (drops) tally.used.add("discardIf");
  const picture = drops ? iso.discardIf(colour, asVec4(values[0]).x.lessThan(position.y.sub(0.5))) : colour;
  return { picture, options: frame, used: tally.used };
}

/** One expression for every draw, since each new one would have to be compiled. */
const RANDOM = iso.hash(iso.param("key", [0, 0]));

/** The same recipe for the same seed, everywhere. */
export function seededRecipe(seed: number): Recipe {
  let count = 0;
  const below = (limit: number): number =>
    Math.floor(iso.evaluate(RANDOM, { params: { key: [seed, count++] } }) * limit);
  const number = (): number => (below(3) === 0 ? HARD_NUMBERS[below(HARD_NUMBERS.length)] : below(8001) / 1000 - 4);
  function step(nesting: number): Step {
    const choices = { picks: indices(6).map(() => below(1000)), numbers: indices(4).map(number) };
    if (nesting > 0 && below(8) === 0)
      return {
        ...choices,
        kind: below(2) ? "fn" : "loop",
        count: below(3) === 0 ? 10 + below(20) : below(6),
        body: indices(2).map(() => step(nesting - 1)),
      };
    const from = below(3) === 0 ? ARITHMETIC : OPERATIONS;
    return { ...choices, operation: OPERATIONS.indexOf(from[below(from.length)]) };
  }
  const frame = { width: 31, height: 17, time: number(), mouse: [number(), number()] };
  return { steps: indices(8).map(() => step(2)), showsAll: true, drops: below(4) === 0, frame };
}
