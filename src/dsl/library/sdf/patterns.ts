import { Blanks, cached, type Float, type Handle, isConstant } from "../../language/index.js";
import { nodesOf, type ShapeTree } from "./tree.js";

// Shapes that differ only in their constants, as a thousand discs do, have one pattern, which is traced once.

/** A longer run of steps is seldom repeated. */
const MOST_STEPS = 8;

/** How a shape is painted, given any sizes that the paint has. */
type Painter<Sizes extends Handle[]> = (tree: ShapeTree, ...sizes: Sizes) => Float;

/** A shape with blanks for its values. */
interface Pattern {
  readonly tree: ShapeTree;
  readonly blanks: Blanks;
  readonly values: readonly Handle[];
  /** What each painter made of it, and all the blanks in that. */
  readonly covers: Map<unknown, { readonly cover: Float; readonly used: readonly Handle[] }>;
}

/** A trie of patterns. Its first key is a primitive's rule or any other whole shape, and the rest are steps' rules. */
interface Trie {
  readonly longer: WeakMap<object, Trie>;
  pattern?: Pattern;
}

const newTrie = (): Trie => ({ longer: new WeakMap() });

const patterns = /* @__PURE__ */ newTrie();

/** The outermost nodes that have constant values, innermost first, and the shape that they are applied to, if any. */
function peeled(tree: ShapeTree): { steps: ShapeTree[]; core?: ShapeTree } {
  const steps: ShapeTree[] = [];
  let core: ShapeTree | undefined = tree;
  for (; core?.values?.every(isConstant) && steps.length < MOST_STEPS; core = core.parts[0]) steps.push(core);
  return { steps: steps.reverse(), core };
}

function toPattern(steps: readonly ShapeTree[], core?: ShapeTree): Pattern | undefined {
  // A warp hands its point to the user's code, which must not see a blank.
  if (core && nodesOf(core).some(({ isWarped }) => isWarped)) return undefined;
  const [blanks, values] = [new Blanks(), [] as Handle[]];
  let tree = core;
  for (const step of steps) {
    const own = (step.values as Handle[]).map((value) => blanks.like(value));
    values.push(...own);
    tree = { ...step, parts: tree ? [tree] : [], values: own };
  }
  return { tree: tree as ShapeTree, blanks, values, covers: new Map() };
}

function patternOf(steps: readonly ShapeTree[], core?: ShapeTree): Pattern | undefined {
  let trie = core ? cached(patterns.longer, core, newTrie) : patterns;
  for (const step of steps) trie = cached(trie.longer, step.distance, newTrie);
  trie.pattern ??= toPattern(steps, core);
  return trie.pattern;
}

/** The same painter, which runs once for each pattern. */
export function byPattern<Sizes extends Handle[]>(paint: Painter<Sizes>): Painter<Sizes> {
  return (tree, ...sizes) => {
    const { steps, core } = peeled(tree);
    const pattern = steps.length > 0 && sizes.every(isConstant) && patternOf(steps, core);
    if (!pattern) return paint(tree, ...sizes);
    const { cover, used } = cached(pattern.covers, paint, () => {
      const own = sizes.map((size) => pattern.blanks.like(size)) as Sizes;
      return { cover: paint(pattern.tree, ...own), used: [...pattern.values, ...own] };
    });
    const constants: Handle[] = [];
    for (const step of steps) constants.push(...(step.values as Handle[]));
    return pattern.blanks.fill(cover, used, constants.concat(sizes));
  };
}
