import { type Float, once, Template, type Vec2 } from "../../language/index.js";
import { distanceOf, reachOf } from "./expand.js";
import type { Reach } from "./reach.js";
import type { Shape } from "./shape.js";
import { makeTree, type ShapeTree, type Traits } from "./tree.js";

/** The distance from a point to the copy at an index. */
export type Distances<Index> = (index: Index, p: Vec2) => Float;

/** The shapes that a callback makes from an index. It runs once, so all that is asked of them is of the same shapes. */
export class Copies<Index extends Float | Vec2> {
  private readonly template: Template<Index, Shape>;

  constructor(type: Index["type"], shapeAt: (index: Index) => Shape) {
    this.template = new Template(type, shapeAt);
  }

  /** The distance to each copy, or to what `change` makes of it. */
  distances(change = (copy: ShapeTree): ShapeTree => copy): Distances<Index> {
    const changed = once(() => change(this.template.result().tree));
    return (index, p) => this.template.at(index, () => distanceOf(changed(), p));
  }

  reach(index: Index, direction: Vec2): Reach {
    return this.template.at(index, ({ tree }) => reachOf(tree, direction));
  }

  /** The tree of a shape that is made of them all. */
  tree(
    word: string,
    traits: Traits,
    distance: (p: Vec2, distanceTo: Distances<Index>) => Float,
    reach: (direction: Vec2) => Reach,
  ): ShapeTree {
    const treeOf = (change?: (copy: ShapeTree) => ShapeTree): ShapeTree =>
      makeTree({
        ...traits,
        form: "field",
        word,
        parts: [],
        contents: () => this.template.result().tree,
        withContents: treeOf,
        distance: { combine: (_, p) => distance(p, this.distances(change)) },
        reach: { combine: (_, direction) => reach(direction) },
      });
    return treeOf();
  }
}
