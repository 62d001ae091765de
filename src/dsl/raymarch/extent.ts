import {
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
import { cornersOf, further, HORIZON, nowhere, type Reach } from "../library/sdf/reach.js";
import type { Rule, ShapeTree } from "../library/sdf/tree.js";
import { inSpace } from "../library/sdf3/sweeps.js";

/** A ball about what there is to see of a solid. */
export interface Extent {
  readonly centre: Vec3;
  readonly radius: Float;
}

/** That of a solid with no end in any direction. */
const USUAL_RADIUS = 1.25;

const hasEnd = ({ x }: Reach) => x.lessThan(HORIZON);

/** A floor has no say in a union, nor has the filling of a join. A step whose result has no known end leaves its part as it is. */
function lenient({ form, word, reach }: ShapeTree): Rule<Reach> {
  if (word === "joined")
    return { combine: (parts) => parts.map((part) => hasEnd(part).select(part, nowhere())).reduce(further) };
  if (form !== "step") return reach;
  return {
    move: reach.move,
    combine(parts, ...rest) {
      const own = reach.combine(parts, ...rest);
      return hasEnd(own).select(own, parts[0]);
    },
  };
}

const seenReachOf = /* @__PURE__ */ evaluator<Reach>({ ruleOf: lenient, outline: /* @__PURE__ */ outlining("Seen") });

/** Towards the corners, edges and faces of a cube. No direction is more than 28° from one of them. */
const DIRECTIONS = /* @__PURE__ */ indices(27)
  .map((at) => [1, 3, 9].map((place) => (Math.floor(at / place) % 3) - 1))
  .filter((lanes) => lanes.some(Boolean))
  .map((lanes) => lanes.map((lane) => lane / Math.sqrt(lanes.filter(Boolean).length)));

/** The centre and the radius in one frame. */
function ballOf(tree: ShapeTree): Vec4 {
  const reachTowards = (direction: Point): Reach => seenReachOf(tree, direction);
  const [low, high] = cornersOf("vec3", reachTowards).map(inSpace);
  const isKnown = low.abs().max(high.abs()).neg().step(-HORIZON).named("isKnown");
  const centre = low.add(high).mul(0.5).mul(isKnown).named("centre");
  const table = toColumns("directions", DIRECTIONS);
  const furthest = loop(DIRECTIONS.length, 0, (most, at) => {
    const direction = vec3(table.map((column) => lookUp(column, at)));
    const reach = reachTowards(direction as never);
    return most.max(hasEnd(reach).select(reach.x.sub(direction.dot(centre)), 0));
  });
  // A row or a layer with no end is shown three times as wide as it is thick.
  const thickness = high.sub(low).mul(isKnown).max(0).length();
  const radius = isKnown.equal([1, 1, 1]).select(furthest, thickness.mul(1.5));
  return vec4(centre, radius.greaterThan(0).select(radius, USUAL_RADIUS));
}

/** The ball that holds a solid all through the first minute, with its params at their defaults. So it stays still. */
export function extentOf(tree: ShapeTree): Extent {
  const ball = ballOf(tree);
  const samples = samplesInUse(() => ball, false, 4);
  if (samples.length === 0) return { centre: ball.xyz, radius: ball.w };
  const centre = indices(3).map((axis) => {
    const [low, high] = [-1, 1].map((sign) => Math.max(...samples.map((each) => sign * each[axis] + each[3])));
    return (high - low) / 2;
  });
  const radii = samples.map(
    (each) => Math.sqrt(centre.reduce((sum, lane, axis) => sum + (each[axis] - lane) ** 2, 0)) + each[3],
  );
  return { centre: vec3(centre), radius: float(Math.max(...radii)) };
}
