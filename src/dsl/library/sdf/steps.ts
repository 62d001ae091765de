import {
  boundsEverywhere,
  type Float,
  float,
  type Handle,
  lanesOf,
  operate,
  readsUnitTextures,
  type Vec2,
  vec3,
} from "../../language/index.js";
import { endless, grown, HORIZON, type Reach, shifted } from "./reach.js";
import { makeTree, type Rules, type ShapeTree, type Traits } from "./tree.js";

// The steps that make a shape from one other.

const first = <V>(parts: readonly V[]): V => parts[0];

const SAME = { combine: first };

const step = (word: string, part: ShapeTree, rules: Rules & Traits): ShapeTree =>
  makeTree({ form: "step", word, parts: [part], keepsLines: true, ...rules });

/** The maker of a kind of step whose rules are the same for all its values. */
const stepsOf =
  <Values extends readonly Handle[]>(word: string, { distance, reach }: Rules<Values>, isStretched = false) =>
  (part: ShapeTree, ...values: Values): ShapeTree =>
    makeTree({
      form: "step",
      word,
      parts: [part],
      values,
      distance,
      reach,
      keepsLines: true,
      isWarped: isStretched,
      isStretched,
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

/** A reflection moves directions as it does points. */
export const flipped = (part: ShapeTree, move: (p: Vec2) => Vec2): ShapeTree =>
  step("flipped", part, { distance: { ...SAME, move }, reach: { ...SAME, move } });

const TURN = { combine: first, move: (p: Vec2, [cosSin]: [Vec2]): Vec2 => operate("rotate", p, cosSin) };

export const turned = /* @__PURE__ */ stepsOf<[cosSin: Vec2]>("turned", { distance: TURN, reach: TURN });

export const translated = /* @__PURE__ */ stepsOf<[offset: Vec2]>("moved", {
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
export function scaled(part: ShapeTree, factors: Float | Vec2, isNonZero: boolean): ShapeTree {
  const sizes = (factors as Float)
    .abs()
    .max(isNonZero ? 1 / HORIZON : LEAST_SCALE)
    .named("scale");
  const signs = (factors as Float).step(0).mul(2).sub(1);
  const [shrink, least] = [signs.div(sizes).named("shrink"), lanesOf(sizes).reduce((a, b) => a.min(b))];
  return (factors.type === "float" ? scaledEvenly : stretched)(part, shrink, least, sizes, signs);
}

export const elongated = (part: ShapeTree, half: Vec2): ShapeTree =>
  step("elongated", part, {
    distance: { ...SAME, move: (p) => p.sub(p.clamp(half.neg(), half)) },
    reach: { combine: ([reach], direction) => shifted(reach, direction.abs().dot(half)) },
  });

export const warped = (
  word: string,
  part: ShapeTree,
  move: (p: Vec2) => Vec2,
  reach: (direction: Vec2) => Reach = endless,
): ShapeTree =>
  step(word, part, {
    isWarped: true,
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

export function displaced(part: ShapeTree, amountAt: (p: Vec2) => Float, isSteady: boolean): ShapeTree {
  function reach([inner]: readonly Reach[], direction: Vec2): Reach {
    if (isSteady) return grown(inner, amountAt(direction));
    const [, most] = boundsEverywhere(amountAt);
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
