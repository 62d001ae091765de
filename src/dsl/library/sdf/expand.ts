import {
  cached,
  type Float,
  type Handle,
  outlined,
  type Point,
  postOrder,
  variesByPixel,
} from "../../language/index.js";
import { calledParts } from "./called-parts.js";
import { endless, type Reach } from "./reach.js";
import { nameOf, nounOf, type Rule, type ShapeTree } from "./tree.js";

// Turns a shape's tree into expressions, with a function for each part that is named, reused or worth telling apart.

/** One thing that can be worked out about a shape, at a point or in a direction. */
export interface Measure<V> {
  ruleOf(tree: ShapeTree): Rule<V>;
  /** Makes a function out of the code for a part. */
  outline(tree: ShapeTree, at: Point, build: (at: Point) => V): (at: Point) => V;
  /** What to use in place of each result. */
  checked?(value: V): V;
}

export function evaluator<V>({
  ruleOf,
  outline,
  checked = (value) => value,
}: Measure<V>): (tree: ShapeTree, at: Point) => V {
  const functions = new WeakMap<ShapeTree, (at: Point) => V>();

  function writtenOut(root: ShapeTree, at: Point): V {
    const order = postOrder([root], (node) => node.parts).reverse();
    const called = calledParts(order);
    const points = new Map([[root, at]]);
    const written: { node: ShapeTree; point: Point; moved: Point }[] = [];
    for (const node of order) {
      const point = points.get(node);
      if (!point) continue;
      const moved = ruleOf(node).move?.(point, node.values as never) ?? point;
      written.push({ node, point, moved });
      for (const part of node.parts) if (!called.has(part)) points.set(part, moved);
    }
    const values = new Map<ShapeTree, V>();
    const calls = new Map<Point, Map<ShapeTree, V>>();
    const callOnce = (part: ShapeTree, point: Point): V =>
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

  const evaluate = (tree: ShapeTree, at: Point): V =>
    checked(
      tree.form === "primitive"
        ? ruleOf(tree).combine([], at, tree.values as never)
        : cached(functions, tree, () => outline(tree, at, (point) => writtenOut(tree, point)))(at),
    );
  return evaluate;
}

/** What is said of the function for one thing about a part, such as its "Reach". With no suffix, that is its distance. */
export const headingOf = (tree: ShapeTree, suffix: string) =>
  ({
    name: nameOf(tree) + suffix,
    role: tree.form === "named" || tree.form === "field" ? tree.form : "shape",
    noun: `${nounOf(tree)}${suffix || "Distance"}`,
    lipschitz: suffix ? undefined : tree.lipschitz?.(),
  }) as const;

export const outlining =
  <V extends Handle>(suffix: string): Measure<V>["outline"] =>
  (tree, at, build) =>
    outlined(headingOf(tree, suffix), at.type, build);

/** A shape's signed distance at a point. */
export const distanceOf = /* @__PURE__ */ evaluator<Float>({
  ruleOf: (tree) => tree.distance,
  outline: /* @__PURE__ */ outlining(""),
});

/** How far a shape goes in a unit direction. One that changes from pixel to pixel may be anywhere. */
export const reachOf = /* @__PURE__ */ evaluator<Reach>({
  ruleOf: (tree) => tree.reach,
  outline: /* @__PURE__ */ outlining("Reach"),
  checked: (reach) => (variesByPixel(reach) ? endless() : reach),
});
