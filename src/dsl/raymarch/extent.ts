import {
  type Bool,
  type Float,
  float,
  indices,
  lookUp,
  loop,
  type Point,
  samplesInUse,
  toColumns,
  type Vec3,
  type Vec4,
  vec3,
  vec4,
} from "../language/index.js";
import { evaluator, outlining } from "../library/sdf/expand.js";
import { cornersOf, endless, further, HORIZON, nearer, nowhere, type Reach } from "../library/sdf/reach.js";
import type { Rule, ShapeTree } from "../library/sdf/tree.js";
import { inSpace, toPoint } from "../library/sdf3/points.js";

/** A ball about what there is to see of a solid. */
export interface Extent {
  readonly centre: Vec3;
  readonly radius: Float;
}

/** That of a custom field, and of a solid with no end in any direction. */
const USUAL_RADIUS = 1.25;

const hasEnd = ({ x }: Reach): Bool => x.lessThan(HORIZON);

/** A reach, or another if it has no end. */
const orElse = (reach: Reach, other: Reach): Reach => hasEnd(reach).select(reach, other);

/** A reach that is only guessed does not grow. */
const isGuess = ({ y }: Reach): Bool => y.equal(0);

/**
 * A floor has no say in a union, nor has the filling of a join. A step whose result has no known end leaves its part as it is,
 * and a custom field has the usual size unless it is cut down.
 */
function lenient({ form, logic, isWarped, reach }: ShapeTree): Rule<Reach> {
  if (logic === "union") return { combine: (parts) => parts.map((part) => orElse(part, nowhere())).reduce(further) };
  if (logic === "intersection") {
    const known = (part: Reach): Reach => isGuess(part).select(endless(), part);
    return { combine: ([a, b]) => orElse(nearer(known(a), known(b)), nearer(a, b)) };
  }
  if (form === "field" && isWarped) return { combine: () => vec3(USUAL_RADIUS, 0, 0) };
  if (form !== "step") return reach;
  return {
    move: reach.move,
    combine: (parts, ...rest) => orElse(reach.combine(parts, ...rest), parts[0]),
  };
}

const seenReachOf = /* @__PURE__ */ evaluator<Reach>({ ruleOf: lenient, outline: /* @__PURE__ */ outlining("Seen") });

/** Towards the corners, edges and faces of a cube. No direction is more than 28° from one of them. */
const DIRECTIONS = /* @__PURE__ */ indices(27)
  .map((at) => [1, 3, 9].map((place) => (Math.floor(at / place) % 3) - 1))
  .filter((lanes) => lanes.some(Boolean))
  .map((lanes) => lanes.map((lane) => lane / Math.sqrt(lanes.filter(Boolean).length)));

/** The centre and the radius in one frame. The radius is 0 if there is nothing to go by. */
function ballOf(tree: ShapeTree): Vec4 {
  const reachTowards = (direction: Point): Reach => seenReachOf(tree, direction);
  const [low, high] = cornersOf("vec3", reachTowards).map(inSpace);
  const isKnown = low.abs().max(high.abs()).neg().step(-HORIZON).named("isKnown");
  const centre = low.add(high).mul(0.5).mul(isKnown).named("centre");
  const table = toColumns("directions", DIRECTIONS);
  const furthest = loop(DIRECTIONS.length, 0, (most, at) => {
    const direction = vec3(table.map((column) => lookUp(column, at)));
    const reach = reachTowards(toPoint(direction));
    return most.max(hasEnd(reach).select(reach.x.sub(direction.dot(centre)), 0));
  });
  // A row or a layer with no end is shown three times as wide as it is thick.
  const thickness = high.sub(low).mul(isKnown).max(0).length();
  const radius = isKnown.equal([1, 1, 1]).select(furthest, thickness.mul(1.5));
  return vec4(centre, radius);
}

/** The ball that holds a solid all through the first minute, with its params at their defaults. So it stays still. */
export function extentOf(tree: ShapeTree): Extent {
  const ball = ballOf(tree);
  const all = samplesInUse(() => ball, false, 4);
  if (all.length === 0) return { centre: ball.xyz, radius: ball.w.greaterThan(0).select(ball.w, USUAL_RADIUS) };
  const samples = all.filter((each) => each[3] > 0);
  if (samples.length === 0) return { centre: vec3(all[0].slice(0, 3)), radius: float(USUAL_RADIUS) };
  const centre = indices(3).map((axis) => {
    const [low, high] = [-1, 1].map((sign) => Math.max(...samples.map((each) => sign * each[axis] + each[3])));
    return (high - low) / 2;
  });
  const radii = samples.map(
    (each) => Math.sqrt(centre.reduce((sum, lane, axis) => sum + (each[axis] - lane) ** 2, 0)) + each[3],
  );
  return { centre: vec3(centre), radius: float(Math.max(...radii)) };
}
