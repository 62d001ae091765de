import { type Bool, type Float, libraryFn, minus, type Vec2, vec2 } from "../../language/index.js";

// What one monotone arc gives at a point: its squared distance, and its share in the winding number. The formulas are
// those of `nearestOn` and `windingOf`.

const COMMENT = "The squared distance to an edge, and 1 if it climbs past p on the right or -1 if it falls.";

const cross = (a: Vec2, b: Vec2): Float => a.x.mul(b.y).sub(a.y.mul(b.x));

function windingOf(p: Vec2, a: Vec2, b: Vec2, isLeft: (way: Float) => Bool): Float {
  const way = p.y.step(a.y).sub(p.y.step(b.y)).named("way");
  const isBefore = p.x.lessThan(a.x.min(b.x)).or(p.x.lessThan(a.x.max(b.x)).and(isLeft(way)).named("isLeft"));
  return isBefore.named("isBefore").select(way, 0);
}

export const lineField = /* @__PURE__ */ libraryFn(
  { name: "lineEdge", noun: "edge", role: "function", comment: COMMENT },
  ["vec2 p", "vec2 a", "vec2 b"],
  (p, a, b) => {
    const [run, offset] = [b.sub(a).named("run"), p.sub(a).named("offset")];
    const gap = offset.sub(run.mul(offset.dot(run).div(run.dot(run)).clamp(0, 1).named("share"))).named("gap");
    return vec2(
      gap.dot(gap),
      windingOf(p, a, b, (way) => way.mul(cross(run, offset)).greaterThan(0)),
    );
  },
);

export const arcField = /* @__PURE__ */ libraryFn(
  { name: "arcEdge", noun: "edge", role: "function", comment: COMMENT },
  ["vec2 p", "vec2 a", "vec2 b", "float bulge"],
  (p, a, b, bulge) => {
    const [run, fromA, fromB] = [b.sub(a).named("run"), p.sub(a).named("fromA"), p.sub(b).named("fromB")];
    const [flat, bend] = [minus(1, bulge.mul(bulge)).named("flatness"), bulge.mul(2).named("bend")];
    const left = cross(run, fromA).named("left");
    const side = bend.mul(fromA.dot(fromB)).sub(flat.mul(left)).named("side");
    const slope = fromA.add(fromB).mul(bend).add(vec2(run.y, run.x.neg()).mul(flat)).named("slope");
    const here = slope.dot(slope).named("steepHere");
    const there = run.dot(run).mul(minus(2, flat).named("stretch").pow(2)).named("steepOnArc");
    const radial = side
      .mul(side)
      .div(here.add(there).mul(0.25).add(here.mul(there).sqrt().mul(0.5)))
      .named("radial");
    const isBeside = fromA.dot(run).min(fromB.dot(run).neg()).mul(flat).greaterThan(bend.mul(left)).named("isBeside");
    const toEnd = fromA.dot(fromA).min(fromB.dot(fromB)).named("toEnd");
    return vec2(
      isBeside.select(radial.min(toEnd), toEnd),
      windingOf(p, a, b, (way) => way.mul(side).lessThan(0)),
    );
  },
);
