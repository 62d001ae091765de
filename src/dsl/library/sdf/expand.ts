import {
  cached,
  FEWER_COPIES,
  type Handle,
  LIMITS,
  outlined,
  postOrder,
  type Vec2,
  variesByPixel,
} from "../../language/index.js";
import { endless } from "./reach.js";
import { nameOf, nounOf, type Rule, type ShapeTree, standsAlone } from "./tree.js";

// Turns a shape's tree into expressions, with a function for each part that is named, reused or worth telling apart.

/** Taller shapes are written out, as those that a loop builds up would nest without end. */
const MOST_HEIGHT = 16;

/** With more ways than this to one part at one point, functions would each work it out again. */
const MOST_ROUTES = 16;

/** The parts that are asked at more than one point. It refuses a shape that is too large when written out. */
function reusedParts(order: readonly ShapeTree[]): Set<ShapeTree> {
  const reused = new Set<ShapeTree>();
  /** The points at which each node is asked, each known by the node that it comes from. */
  const origins = new Map([[order[0], new Set([order[0]])]]);
  const uses = new Map([[order[0], 1]]);
  for (const node of order) {
    const own = [...(origins.get(node) as Set<ShapeTree>)];
    const count = own.reduce((sum, origin) => sum + (uses.get(origin) as number), 0);
    uses.set(node, count);
    if (own.length > 1) reused.add(node);
    const origin = own.length > 1 || node.distance.move ? node : own[0];
    for (const part of node.parts) cached(origins, part, () => new Set()).add(origin);
  }
  const total = order.reduce((sum, node) => sum + (uses.get(node) as number), 0);
  if (total <= LIMITS.operations) return reused;
  const most = order.reduce((worst, node) =>
    (uses.get(node) as number) >= (uses.get(worst) as number) ? node : worst,
  );
  throw new RangeError(
    `The shape has ${total} steps when written out, of at most ${LIMITS.operations}. Its ${nameOf(most)} is used ${uses.get(most)} times, through ${reused.size} levels of mirrors or other reuse. ${FEWER_COPIES}.`,
  );
}

function isTangled(order: readonly ShapeTree[]): boolean {
  const routes = new Map([[order[0], 1]]);
  for (const node of order) {
    const own = node.distance.move ? 1 : (routes.get(node) as number);
    for (const part of node.parts) routes.set(part, (routes.get(part) ?? 0) + own);
  }
  return order.some((node) => node.parts.length > 0 && (routes.get(node) as number) > MOST_ROUTES);
}

/** The parts that are called. Each of the rest is asked at only one point, and is written out there. */
function calledParts(order: readonly ShapeTree[]): Set<ShapeTree> {
  const called = reusedParts(order);
  const mostHeight = isTangled(order) ? -1 : MOST_HEIGHT;
  for (const node of order)
    for (const part of node.parts)
      if (part.parts.length === 0 || (part.height <= mostHeight && standsAlone(part, node))) called.add(part);
  return called;
}

/** Makes the evaluator of one of the things that each node has a rule for. */
function evaluator<V extends Handle>(
  ruleOf: (tree: ShapeTree) => Rule<V>,
  suffix: string,
  checked: (value: V) => V,
): (tree: ShapeTree, at: Vec2) => V {
  const functions = new WeakMap<ShapeTree, (at: Vec2) => V>();

  function writtenOut(root: ShapeTree, at: Vec2): V {
    const order = postOrder([root], (node) => node.parts).reverse();
    const called = calledParts(order);
    const points = new Map([[root, at]]);
    const written: [node: ShapeTree, at: Vec2, moved: Vec2][] = [];
    for (const node of order) {
      const point = points.get(node);
      if (!point) continue;
      const moved = ruleOf(node).move?.(point) ?? point;
      written.push([node, point, moved]);
      for (const part of node.parts) if (!called.has(part)) points.set(part, moved);
    }
    const values = new Map<ShapeTree, V>();
    const calls = new Map<Vec2, Map<ShapeTree, V>>();
    for (const [node, point, moved] of written.reverse()) {
      const made = cached(calls, moved, () => new Map());
      const parts = node.parts.map((part) => values.get(part) ?? cached(made, part, () => evaluate(part, moved)));
      values.set(node, checked(ruleOf(node).combine(parts, point)));
    }
    return values.get(root) as V;
  }

  function functionOf(tree: ShapeTree): (at: Vec2) => V {
    const role = tree.form === "named" || tree.form === "field" ? tree.form : "shape";
    return outlined(
      { name: nameOf(tree) + suffix, role, noun: `${nounOf(tree)}${suffix || "Distance"}` },
      "vec2",
      (at: Vec2) => writtenOut(tree, at),
    );
  }

  const evaluate = (tree: ShapeTree, at: Vec2): V =>
    checked(
      tree.form === "primitive" ? ruleOf(tree).combine([], at) : cached(functions, tree, () => functionOf(tree))(at),
    );
  return evaluate;
}

/** A shape's signed distance at a point. */
export const distanceOf = /* @__PURE__ */ evaluator(
  (tree) => tree.distance,
  "",
  (distance) => distance,
);

/** How far a shape goes in a unit direction. One that changes from pixel to pixel may be anywhere. */
export const reachOf = /* @__PURE__ */ evaluator(
  (tree) => tree.reach,
  "Reach",
  (reach) => (variesByPixel(reach) ? endless() : reach),
);
