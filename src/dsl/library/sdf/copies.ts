import { type Bool, type Float, float, once, type Point, type State, Template } from "../../language/index.js";
import { FAR } from "./edges.js";
import { distanceOf, reachOf } from "./expand.js";
import type { Join } from "./joins.js";
import type { Reach } from "./reach.js";
import { type Found, type Gather, makeTree, type ShapeTree } from "./tree.js";

/** One copy, as a walk meets it. */
export interface Visit<Index> {
  readonly index: Index;
  /** The point as that copy sees it. */
  readonly point: Point;
  /** False past the end of a grid. */
  readonly isThere?: Bool;
}

/** A loop over the copies that may be nearest to a point. */
export type Walk<Index> = <S extends State>(p: Point, initial: S, step: (soFar: S, visit: Visit<Index>) => S) => S;

/** How the copies are laid out. */
export interface Layout<Index> {
  readonly word: string;
  readonly join: Join;
  readonly isPeriodic?: boolean;
  readonly walk: Walk<Index>;
  reach(direction: Point): Reach;
  /** How near the copies that the walk leaves out may be, if that can be nearer than those that it meets. */
  toUnvisited?(p: Point): Float;
}

const nearestOf = (copy: ShapeTree, p: Point): Found => ({ nearest: distanceOf(copy, p) });

/** The shapes that a callback makes from an index. It runs once, so all that is asked of them is of the same shapes. */
export class Copies<Index extends Float | Point> {
  private readonly template: Template<Index, ShapeTree>;

  constructor(type: Index["type"], treeAt: (index: Index) => ShapeTree) {
    this.template = new Template(type, treeAt);
  }

  reach(index: Index, direction: Point): Reach {
    return this.template.at(index, (tree) => ({ reach: reachOf(tree, direction) })).reach;
  }

  /** The index of the copy that is nearest to a point. */
  nearestIndex({ walk, join }: Layout<Index>, p: Point, first: Index): Index {
    return walk(p, { nearest: float(FAR), index: first }, (soFar, visit) => {
      const { nearest } = this.measured(visit, this.template.result(), nearestOf);
      const index = nearest.lessThan(soFar.nearest).select(visit.index as Float, soFar.index as Float) as Index;
      return { nearest: join.min(soFar.nearest, nearest), index };
    }).index;
  }

  /** The tree of a shape that is made of them all, or of what `change` makes of each. */
  tree(layout: Layout<Index>, change = (copy: ShapeTree): ShapeTree => copy): ShapeTree {
    const { word, join, isPeriodic, walk, reach, toUnvisited } = layout;
    const changed = once(() => change(this.template.result()));
    const gather: Gather = (p, nothing, measure, merge) =>
      walk(p, nothing, (soFar, visit) => merge(soFar, this.measured(visit, changed(), measure), join.min));
    function distance(p: Point): Float {
      const { nearest } = gather(p, { nearest: float(FAR) }, nearestOf, (a, b, min) => ({
        nearest: min(a.nearest, b.nearest),
      }));
      return toUnvisited ? nearest.min(toUnvisited(p)) : nearest;
    }
    return makeTree({
      form: "field",
      word,
      parts: [],
      isPeriodic,
      isSoft: join.isSoft,
      keepsLines: !join.isSoft,
      contents: this.template.result,
      withContents: (other) => this.tree(layout, other),
      gather,
      distance: { combine: (_, p) => distance(p) },
      reach: { combine: (_, direction) => reach(direction) },
    });
  }

  private measured<F extends Found>(
    { index, point, isThere }: Visit<Index>,
    copy: ShapeTree,
    measure: (copy: ShapeTree, p: Point) => F,
  ): F {
    const found = this.template.at(index, () => measure(copy, point));
    return isThere ? { ...found, nearest: isThere.select(found.nearest, FAR) } : found;
  }
}
