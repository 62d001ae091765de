import { cached, type Handle, outlined, postOrder, type Vec2, variesByPixel } from "../../language/index.js";
import { calledParts } from "./called-parts.js";
import { endless } from "./reach.js";
import { nameOf, nounOf, type Rule, type ShapeTree } from "./tree.js";

// Turns a shape's tree into expressions, with a function for each part that is named, reused or worth telling apart.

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
    const written: { node: ShapeTree; point: Vec2; moved: Vec2 }[] = [];
    for (const node of order) {
      const point = points.get(node);
      if (!point) continue;
      const moved = ruleOf(node).move?.(point, node.values as never) ?? point;
      written.push({ node, point, moved });
      for (const part of node.parts) if (!called.has(part)) points.set(part, moved);
    }
    const values = new Map<ShapeTree, V>();
    const calls = new Map<Vec2, Map<ShapeTree, V>>();
    const callOnce = (part: ShapeTree, point: Vec2): V =>
      cached(
        cached(calls, point, () => new Map()),
        part,
        () => evaluate(part, point),
      );
    for (const { node, point, moved } of written.reverse()) {
      // Nothing else asks at the point to which a step has moved.
      const call = moved === point ? callOnce : evaluate;
      const parts = node.parts.map((part) => values.get(part) ?? call(part, moved));
      values.set(node, checked(ruleOf(node).combine(parts, point, node.values as never)));
    }
    return values.get(root) as V;
  }

  function functionOf(tree: ShapeTree): (at: Vec2) => V {
    const role = tree.form === "named" || tree.form === "field" ? tree.form : "shape";
    const lipschitz = suffix ? undefined : tree.lipschitz?.();
    return outlined(
      { name: nameOf(tree) + suffix, role, noun: `${nounOf(tree)}${suffix || "Distance"}`, lipschitz },
      "vec2",
      (at: Vec2) => writtenOut(tree, at),
    );
  }

  const evaluate = (tree: ShapeTree, at: Vec2): V =>
    checked(
      tree.form === "primitive"
        ? ruleOf(tree).combine([], at, tree.values as never)
        : cached(functions, tree, () => functionOf(tree))(at),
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
