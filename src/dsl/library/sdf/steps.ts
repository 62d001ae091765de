import {
  boundsEverywhere,
  type Float,
  float,
  type Handle,
  leastOf,
  operate,
  type Point,
  readsUnitTextures,
  type Vec2,
  vec3,
} from "../../language/index.js";
import { endless, grown, HORIZON, type Reach, shifted } from "./reach.js";
import { makeTree, type Rules, type ShapeTree, type Traits } from "./tree.js";

// The steps that make a shape from one other.

const first = <V>(parts: readonly V[]): V => parts[0];

export const SAME = { combine: first };

export const step = (word: string, part: ShapeTree, rules: Rules & Traits): ShapeTree =>
  makeTree({ form: "step", word, parts: [part], keepsLines: true, ...rules });

/** The maker of a kind of step whose rules are the same for all its values. */
const stepsOf =
  <Values extends readonly Handle[]>(word: string, { distance, reach }: Rules<Values>, isGentle = false) =>
  (part: ShapeTree, ...values: Values): ShapeTree =>
    makeTree({
      form: "step",
      word,
      parts: [part],
      values,
      distance,
      reach,
      keepsLines: true,
      isWarped: isGentle,
      isGentle,
    });

export const named = (part: ShapeTree, name: string): ShapeTree =>
  makeTree({
    form: "named",
    keepsLines: true,
    word: name,
    parts: [part],
    distance: { combine: ([d]) => d.named(`${name}Distance`) },
    reach: SAME,
  });

/** A reflection or a turn moves directions as it does points. */
export const reoriented = (word: string, part: ShapeTree, move: (p: Point) => Point): ShapeTree =>
  step(word, part, { distance: { ...SAME, move }, reach: { ...SAME, move } });

const TURN = { combine: first, move: (p: Vec2, [cosSin]: [Vec2]): Vec2 => operate("rotate", p, cosSin) };

export const turned = /* @__PURE__ */ stepsOf<[cosSin: Vec2]>("turned", { distance: TURN, reach: TURN });

export const translated = /* @__PURE__ */ stepsOf<[offset: Point]>("moved", {
  distance: { combine: first, move: (p, [offset]) => p.sub(offset) },
  reach: { combine: ([reach], direction, [offset]) => shifted(reach, direction.dot(offset)) },
});

/** A factor of zero would leave no distance at all, so one that may reach zero stops here. */
export const LEAST_SCALE = 1e-6;

const scaling = (isEven: boolean) =>
  stepsOf<[shrink: Float, least: Float, sizes: Float, signs: Float]>(
    "scaled",
    {
      distance: { move: (p, [shrink]) => p.mul(shrink), combine: ([d], _, [, least]) => d.mul(least) },
      reach: {
        move: (direction, [, , sizes, signs]) =>
          isEven ? direction.mul(signs) : direction.mul(signs.mul(sizes)).normalize(),
        combine([reach], direction, [, least, sizes]) {
          const stretch = isEven ? sizes : direction.mul(sizes).length();
          return vec3(reach.x.mul(stretch), reach.yz.mul(stretch.div(least)));
        },
      },
    },
    !isEven,
  );

const scaledEvenly = /* @__PURE__ */ scaling(true);
const stretched = /* @__PURE__ */ scaling(false);

/** `isNonZero` says that the factors stay clear of zero, however small they are. */
export function scaled(part: ShapeTree, factors: Float | Point, isNonZero: boolean): ShapeTree {
  const sizes = (factors as Float)
    .abs()
    .max(isNonZero ? 1 / HORIZON : LEAST_SCALE)
    .named("scale");
  const signs = (factors as Float).step(0).mul(2).sub(1);
  const [shrink, least] = [signs.div(sizes).named("shrink"), leastOf(sizes)];
  return (factors.type === "float" ? scaledEvenly : stretched)(part, shrink, least, sizes, signs);
}

export const elongated = (part: ShapeTree, half: Point): ShapeTree =>
  step("elongated", part, {
    distance: { ...SAME, move: (p) => p.sub(p.clamp(half.neg(), half)) },
    reach: { combine: ([reach], direction) => shifted(reach, direction.abs().dot(half)) },
  });

export const warped = (
  word: string,
  part: ShapeTree,
  move: (p: Point) => Point,
  reach: (direction: Point) => Reach = endless,
  steepening?: () => Float,
): ShapeTree =>
  step(word, part, {
    isWarped: true,
    steepening,
    distance: { ...SAME, move },
    reach: { combine: (_, direction) => reach(direction) },
  });

/** For a change of the distance that moves the edge out by at most `growth`. With none, the result has no end. */
export const reshaped = (
  word: string,
  part: ShapeTree,
  change: (distance: Float) => Float,
  growth?: Float,
): ShapeTree =>
  step(word, part, {
    keepsLines: false,
    distance: { combine: ([d]) => change(d) },
    reach: { combine: ([reach]) => (growth ? grown(reach, growth) : endless()) },
  });

/** What is within half this width of the edge. */
export function banded(word: string, part: ShapeTree, width: Float): ShapeTree {
  const half = width.mul(0.5);
  return reshaped(word, part, (d) => d.abs().sub(half), half);
}

export function displaced(part: ShapeTree, amountAt: (p: Point) => Float, isSteady: boolean): ShapeTree {
  function reach([inner]: readonly Reach[], direction: Point): Reach {
    if (isSteady) return grown(inner, amountAt(direction));
    const [, most] = boundsEverywhere(amountAt, direction.type);
    if (most >= HORIZON) return endless();
    const isSound = readsUnitTextures(amountAt(direction));
    return isSound ? isSound.select(grown(inner, float(most)), endless()) : grown(inner, float(most));
  }
  return step("displaced", part, {
    isWarped: true,
    keepsLines: false,
    distance: { combine: ([d], p) => d.sub(amountAt(p)) },
    reach: { combine: reach },
  });
}
