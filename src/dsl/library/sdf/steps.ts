import { boundsEverywhere, type Float, float, lanesOf, type Vec2, vec3 } from "../../language/index.js";
import { endless, grown, HORIZON, type Reach, shifted } from "./reach.js";
import { makeTree, type ShapeTree, type Traits } from "./tree.js";

// The steps that make a shape from one other.

const SAME = { combine: <V>([part]: readonly V[]): V => part };

const step = (word: string, part: ShapeTree, rules: Pick<ShapeTree, "distance" | "reach"> & Traits): ShapeTree =>
  makeTree({ form: "step", word, parts: [part], keepsLines: true, ...rules });

export const named = (part: ShapeTree, name: string): ShapeTree =>
  makeTree({
    form: "named",
    keepsLines: true,
    word: name,
    parts: [part],
    distance: { combine: ([d]) => d.named(`${name}Distance`) },
    reach: SAME,
  });

/** For a turn or a reflection, which moves directions as it does points. */
export const turned = (word: string, part: ShapeTree, move: (p: Vec2) => Vec2): ShapeTree =>
  step(word, part, { distance: { ...SAME, move }, reach: { ...SAME, move } });

export const translated = (part: ShapeTree, offset: Vec2): ShapeTree =>
  step("moved", part, {
    distance: { ...SAME, move: (p) => p.sub(offset) },
    reach: { combine: ([reach], direction) => shifted(reach, direction.dot(offset)) },
  });

/** A factor of zero would leave no distance at all, so one that may reach zero stops here. */
export const LEAST_SCALE = 1e-6;

/** `isNonZero` says that the factors stay clear of zero, however small they are. */
export function scaled(part: ShapeTree, factors: Float | Vec2, isNonZero: boolean): ShapeTree {
  const sizes = (factors as Float)
    .abs()
    .max(isNonZero ? 1 / HORIZON : LEAST_SCALE)
    .named("scale");
  const signs = (factors as Float).step(0).mul(2).sub(1);
  const [shrink, least] = [signs.div(sizes).named("shrink"), lanesOf(sizes).reduce((a, b) => a.min(b))];
  const isEven = factors.type === "float";
  return step("scaled", part, {
    isWarped: !isEven,
    distance: { move: (p) => p.mul(shrink), combine: ([d]) => d.mul(least) },
    reach: {
      move: (direction) => (isEven ? direction.mul(signs) : direction.mul(signs.mul(sizes)).normalize()),
      combine([reach], direction) {
        const stretch = isEven ? sizes : direction.mul(sizes).length();
        return vec3(reach.x.mul(stretch), reach.yz.mul(stretch.div(least)));
      },
    },
  });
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
    return most < HORIZON ? grown(inner, float(most)) : endless();
  }
  return step("displaced", part, {
    isWarped: true,
    keepsLines: false,
    distance: { combine: ([d], p) => d.sub(amountAt(p)) },
    reach: { combine: reach },
  });
}
