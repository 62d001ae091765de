import { indices } from "../collections.js";
import { laneCount, type Type } from "../dsl/ir/types.js";
import { costOf, mainOf } from "../dsl/passes/cost.js";
import { toPicture } from "../dsl/picture/discard.js";
import { type Float, float, fragCoord, hash, type ImageOptions, type PictureLike, param, pick } from "../index.js";
import { OPERATIONS } from "./operations.js";
import { asVec4, buildProgram, fromNumbers, HARD_NUMBERS, seededRecipe } from "./programs.js";

/** A picture, and what to draw it with. */
export interface Drawing {
  readonly picture: PictureLike;
  readonly options: ImageOptions;
}

/** One thing to check. */
export interface Case extends Drawing {
  /** What is wrong if it differs, such as `div(vec2, vec2)`. */
  readonly name: string;
  /** The same image, from a picture that its neighbours use too, so that a driver compiles one shader for them all. */
  readonly shared?: Drawing;
}

/** A module whose default export is a picture, as the examples are. */
export interface PictureModule {
  readonly default: PictureLike;
  readonly textures?: ImageOptions["textures"];
}

const RANDOM_PROGRAMS = 40;

/** Most of the time that a small shader takes to compile is the same whatever it holds. */
const OPERATIONS_A_SHADER = 12;

/** A float with random digits and sign, and an exponent within ±`reach`. */
export function wild(seed: number, reach: number | Float): Float {
  const digits = hash(fragCoord, seed);
  const spare = digits.mul(4096).fract();
  const size = digits.add(1).mul(spare.mul(2).sub(1).mul(reach).floor().exp2());
  return spare.mul(64).fract().lessThan(0.5).select(size.neg(), size);
}

/** Each of the hard numbers in its own column or row, as uniforms. */
export const hard = (axis: Float): Float =>
  HARD_NUMBERS.reduce(
    (rest, value, at) =>
      axis
        .floor()
        .equal(at)
        .select(param(`n${at}`, value), rest),
    float(0),
  );

/** The image has every pair of hard numbers, then everyday sizes with random digits, and then any size at all. */
const SIDE = HARD_NUMBERS.length;

function operationCases() {
  const reach = fragCoord.x.lessThan(3 * SIDE).select(3, 110);
  const [a, b] = [fragCoord.x, fragCoord.y].map((axis, at) =>
    fragCoord.x.lessThan(SIDE).select(hard(axis), wild(at, reach)),
  );
  const floats = [a, b, b.neg(), a.abs(), b.abs()];
  // What the others are built from comes first, so that the first case to differ is the cause.
  const first = ["add", "sub", "mul", "floor", "div", "sqrt"];
  const rank = (name: string): number => (first.includes(name) ? first.indexOf(name) : first.length);
  return OPERATIONS.toSorted((x, y) => rank(x.name) - rank(y.name)).map(({ name, types, apply }) => {
    const chosen = types.map((type) => (type.length === 1 ? (type === "T" ? "vec2" : "float") : type) as Type);
    const args = chosen.map((type, at) =>
      fromNumbers(
        type,
        indices(Math.max(laneCount(type), 2)).map((lane) => floats[(at + lane) % 5]),
      ),
    );
    const picture = asVec4(apply(args, [3, 1, 0, 2, 1, 0]));
    return {
      name: `${name}(${chosen.join(", ")})`,
      picture,
      options: { width: 4 * SIDE, height: SIDE, time: 604_800.3 },
    };
  });
}

/** Gives each run of cases one picture, in which a param chooses among theirs. */
function withSharing(cases: ReturnType<typeof operationCases>): Case[] {
  return indices(Math.ceil(cases.length / OPERATIONS_A_SHADER)).flatMap((run) => {
    const members = cases.slice(run * OPERATIONS_A_SHADER, (run + 1) * OPERATIONS_A_SHADER);
    const colours = members.map((member) => member.picture);
    const picture = toPicture("verify: a picture", pick(param("operation", 0), colours));
    return members.map((member, operation) => ({
      ...member,
      shared: { picture, options: { ...member.options, params: { operation } } },
    }));
  });
}

/** A picture with more steps for each pixel than this, as one that marches rays has, is drawn smaller. */
const DEAR = 100_000;

function sizeFor(picture: PictureLike): { width: number; height: number } {
  const { work } = costOf(mainOf([toPicture("verify: a picture", picture).flattened.node]));
  return work > DEAR ? { width: 27, height: 20 } : { width: 81, height: 60 };
}

/** The fixed set: every operation on hard inputs, then `pictures`, then seeded random programs. */
export const conformanceCases = (pictures: Readonly<Record<string, PictureModule>> = {}): Case[] => [
  ...withSharing(operationCases()),
  ...Object.entries(pictures).map(([name, { default: picture, textures }]) => ({
    name,
    picture,
    options: { ...sizeFor(picture), time: 1.25, textures },
  })),
  ...indices(RANDOM_PROGRAMS).map((seed) => ({ name: `random program ${seed}`, ...buildProgram(seededRecipe(seed)) })),
];
