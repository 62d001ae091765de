import type { Lowered } from "../ir/lowered.js";
import { LEAST_ROLLED } from "./cost.js";

// Finds a value that a long run of steps hands on, as a colour is by `colour = colour.mix(ink, cover)` in a loop.

/** The most operations that one step may put the value through. */
const MOST_LINKS = 6;

/** A path down through arguments that meets the same operations again and again. */
export interface Trail {
  /** From the last operation back to the value that the first one takes. */
  readonly nodes: readonly Lowered[];
  /** The argument that it follows at each operation of a step. */
  readonly places: readonly number[];
}

/** What two nodes of one kind must share to do the same thing. */
export function identityOf({ kind, data }: Lowered): unknown {
  if (kind === "native") return data.name;
  return kind === "swizzle" ? data.join() : data;
}

const areAlike = (a: Lowered, b: Lowered): boolean =>
  a.kind === b.kind && a.type === b.type && a.args.length === b.args.length && identityOf(a) === identityOf(b);

/** Makes a search for the trail that ends at a node. `nodes` are those of one body, each after its arguments. */
export function trailFinder(nodes: readonly Lowered[]): (last: Lowered) => Trail | undefined {
  const heights = new Map<Lowered, number>();
  const heightOf = (node: Lowered): number => heights.get(node) ?? 0;
  for (const node of nodes)
    heights.set(
      node,
      node.args.reduce((most, arg) => Math.max(most, heightOf(arg) + 1), 0),
    );

  /** Repeats one step for as long as the operations do. */
  function followed({ nodes: step, places }: Trail): Trail {
    const trail = [...step];
    for (let at = places.length; heightOf(trail[at]) > 0 && areAlike(trail[at], trail[at - places.length]); at++)
      trail.push(trail[at].args[places[at % places.length]]);
    return { nodes: trail, places };
  }

  /** A trail with this many links in a step, whose last step starts as `path` does. */
  function search(path: Trail, links: number): Trail | undefined {
    const { nodes: passed, places } = path;
    const node = passed[places.length];
    if (heightOf(node) < LEAST_ROLLED * links - places.length) return undefined;
    if (places.length === links) {
      const trail = areAlike(node, passed[0]) ? followed(path) : path;
      return trail.nodes.length > LEAST_ROLLED * links ? trail : undefined;
    }
    for (const [place, arg] of node.args.entries()) {
      const trail = search({ nodes: [...passed, arg], places: [...places, place] }, links);
      if (trail) return trail;
    }
    return undefined;
  }

  return (last) => {
    for (let links = 1; links <= MOST_LINKS && heightOf(last) >= LEAST_ROLLED * links; links++) {
      const trail = search({ nodes: [last], places: [] }, links);
      if (trail) return trail;
    }
    return undefined;
  };
}
