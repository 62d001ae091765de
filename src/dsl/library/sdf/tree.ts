import {
  camelCase,
  type Float,
  fold,
  type Handle,
  type Lipschitz,
  type Point,
  type PointType,
  postOrder,
  type State,
  type Vec3,
  type Vec4,
} from "../../language/index.js";
import type { Reach } from "./reach.js";

/** How a step works out one thing about a shape, from the same thing about its parts. */
export interface Rule<V, Values = never> {
  /** Where the parts are asked, if not where the step is. */
  readonly move?: (at: Point, values: Values) => Point;
  readonly combine: (parts: readonly V[], at: Point, values: Values) => V;
}

/** The rules of one kind of node, which are handed the `values` of each. */
export interface Rules<Values = never> {
  /** The signed distance at a point. */
  readonly distance: Rule<Float, Values>;
  /** How far it goes in a unit direction. */
  readonly reach: Rule<Reach, Values>;
}

/**
 * A `"primitive"` is a function already. A `"field"` has no parts either, but has code of its own, as a polygon, a
 * repetition or a custom field does. A `"step"` changes one part, a `"join"` combines several, and a `"list"` is a join
 * that is never part of a longer one.
 */
type Form = "primitive" | "field" | "step" | "join" | "list" | "named";

/** The paint on a solid at one point. */
export interface Coat {
  readonly colour: Vec4;
  /** Its roughness, metalness and glow. */
  readonly finish: Vec3;
}

/** The distance to some shapes, and whatever else is wanted of the nearest. */
export type Found = State & { readonly nearest: Float };

/** The distance to a union, from the distances to two parts. */
export type Minimum = (a: Float, b: Float) => Float;

/** Measures each copy of a repetition that may be near a point, and merges what it finds. */
export type Gather = <F extends Found>(
  p: Point,
  nothing: F,
  measure: (copy: ShapeTree, p: Point) => F,
  merge: (a: F, b: F, min: Minimum) => F,
) => F;

/** What painting and marching have to know of a node. */
export interface Traits {
  /** Its value may change faster or slower than distance does, so its slope has to be measured everywhere. */
  readonly isWarped?: boolean;
  /** Its warp makes nothing steeper, as with an uneven scale or a slice. */
  readonly isGentle?: boolean;
  /** The most times steeper that its warp makes its part, where that is known. */
  readonly steepening?: () => Float;
  /** It blends its parts, and has a slope of its own there. */
  readonly isSoft?: boolean;
  /** It fills the plane with cells, which may be finer than a pixel. */
  readonly isPeriodic?: boolean;
  /** What a join makes of its parts. */
  readonly logic?: "union" | "intersection" | "difference" | "choice";
  /** It is a sharp intersection or difference in the plane, whose field falls short outside its corners. */
  readonly isCornered?: boolean;
  /** It only places or gathers its parts, so a stroke of it is that of each. */
  readonly keepsLines?: boolean;
  /** What a stroke follows, if that is not its edge. */
  readonly lines?: () => ShapeTree;
  /** The type of the point at which its part is asked, if that is not its own. */
  readonly partType?: PointType;
  /** The paint for whatever has none in its part. */
  readonly coat?: (p: Point) => Coat;
}

/** One immutable node of a shape or a solid. A part that is used twice is the same object twice. */
export interface ShapeTree extends Traits, Rules {
  readonly form: Form;
  /** What it is, as in "star", or what it does to its first part, as in "turned". */
  readonly word: string;
  readonly parts: readonly ShapeTree[];
  /** What a field promises of its distance. */
  readonly lipschitz?: () => Lipschitz | undefined;
  /** If it has these, they and its one part, if any, are all that tell it from other nodes with the same rules. */
  readonly values?: readonly Handle[];
  /** What a repetition repeats. */
  readonly contents?: () => ShapeTree;
  /** The same repetition of something else, which is made from each copy. */
  readonly withContents?: (change: (copy: ShapeTree) => ShapeTree) => ShapeTree;
  readonly gather?: Gather;
  /** How deep the functions inside it would go. */
  readonly height: number;
}

/** Whether a part reads better as a function of its own. A run of one kind of join is a single function. */
export const standsAlone = (part: ShapeTree, parent: Pick<ShapeTree, "form" | "word">): boolean =>
  part.form === "named" ||
  part.form === "field" ||
  (parent.form !== "named" && (part.form === "list" || (part.form === "join" && part.word !== parent.word)));

/** Every node has every field, so that code which walks a large shape meets only one layout of object. */
export function makeTree(node: Omit<ShapeTree, "height">): ShapeTree {
  const { form, word, parts, values, distance, reach, contents, withContents, gather } = node;
  const {
    isWarped,
    isGentle,
    steepening,
    isSoft,
    isPeriodic,
    logic,
    isCornered,
    keepsLines,
    lines,
    partType,
    coat,
    lipschitz,
  } = node;
  let height = 0;
  for (const part of parts) height = Math.max(height, part.height + Number(standsAlone(part, node)));
  // biome-ignore format: a list of names
  return {
    form, word, parts, values, distance, reach, contents, withContents, gather, height,
    isWarped, isGentle, steepening, isSoft, isPeriodic, logic, isCornered, keepsLines, lines, partType, coat, lipschitz,
  } satisfies Record<keyof ShapeTree, unknown>;
}

/** The nodes just below one. */
export const childrenOf = ({ parts, contents }: ShapeTree): readonly ShapeTree[] => (contents ? [contents()] : parts);

const firstPartOf = (tree: ShapeTree): ShapeTree | undefined =>
  tree.form === "named" ? undefined : (tree.parts[0] ?? tree.contents?.());

/** The name of what a shape is chiefly made from. */
export function nounOf(tree: ShapeTree): string {
  let chief = tree;
  for (let part = firstPartOf(chief); part; part = firstPartOf(chief)) chief = part;
  return chief.word;
}

/** A name for a shape's function, such as "turnedStar". */
export function nameOf(tree: ShapeTree): string {
  if (tree.form === "list") return `${nounOf(tree)}Group`;
  return firstPartOf(tree) ? camelCase(tree.word, nounOf(tree)) : tree.word;
}

/** Every node of a shape, and of what it repeats. */
export const nodesOf = (tree: ShapeTree): ShapeTree[] => postOrder([tree], childrenOf);

/** A shape with some nodes replaced. `replacement` gives nothing for a node whose parts are to be looked at instead. */
export function rebuilt(tree: ShapeTree, replacement: (node: ShapeTree) => ShapeTree | undefined): ShapeTree {
  const replaced = new Map<ShapeTree, ShapeTree | undefined>();
  function partsToVisit(node: ShapeTree): readonly ShapeTree[] {
    replaced.set(node, replacement(node));
    return replaced.get(node) ? [] : node.parts;
  }
  function visit(node: ShapeTree, parts: ShapeTree[]): ShapeTree {
    const own = replaced.get(node);
    if (own) return own;
    if (node.withContents) return node.withContents((copy) => rebuilt(copy, replacement));
    return parts.every((part, at) => part === node.parts[at]) ? node : makeTree({ ...node, parts });
  }
  return fold([tree], visit, new Map(), partsToVisit)[0];
}
