import { type Float, Template, type Vec2 } from "../../language/index.js";
import { distanceOf, reachOf } from "./expand.js";
import type { Reach } from "./reach.js";
import type { Shape } from "./shape.js";
import { makeTree, type ShapeTree } from "./tree.js";

/** The shapes that a callback makes from an index. It runs once, so all that is asked of them is of the same shapes. */
export class Copies<Index extends Float | Vec2> {
  private readonly template: Template<Index, Shape>;

  constructor(type: Index["type"], shapeAt: (index: Index) => Shape) {
    this.template = new Template(type, shapeAt);
  }

  distance(index: Index, p: Vec2): Float {
    return this.template.at(index, ({ tree }) => distanceOf(tree, p));
  }

  reach(index: Index, direction: Vec2): Reach {
    return this.template.at(index, ({ tree }) => reachOf(tree, direction));
  }

  /** The tree of a shape that is made of them all. */
  tree(word: string, distance: (p: Vec2) => Float, reach: (direction: Vec2) => Reach): ShapeTree {
    return makeTree({
      form: "field",
      word,
      parts: [],
      contents: () => this.template.result().tree,
      distance: { combine: (_, p) => distance(p) },
      reach: { combine: (_, direction) => reach(direction) },
    });
  }
}
