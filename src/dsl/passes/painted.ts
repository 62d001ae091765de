import { cached } from "../collections.js";
import { HUGE } from "../finite.js";
import { wrap } from "../graph/expr.js";
import { constantNode, type Loop, makeNode, type Node, type Routine } from "../graph/node.js";
import { postOrder } from "../graph/walk.js";

/** The name that painting gives to a shape's distance. */
export const PAINTED = "shape";

const nearer = (a: Node, b: Node): Node => wrap(a).min(wrap(b)).node;

/** The distance to the nearest shape that is painted in a colour, or nothing if none is. */
export function paintedDistance(colour: Node): Node | undefined {
  const inBodies = new Map<Routine, Node | null>();
  const inBody = (routine: Routine): Node | null =>
    cached(inBodies, routine, () => nearestIn(routine.results, new Set(routine.params)) ?? null);

  /** A companion of the loop, which also carries the least distance so far. */
  function overTurns({ args }: Node, loop: Loop, inTurn: Node): Node {
    const size = loop.results.length;
    const least = makeNode("variable", "float", [], "nearest", loop.index.depth);
    const body = {
      ...loop,
      params: loop.params.toSpliced(size, 0, least),
      results: [...loop.results, nearer(least, inTurn)],
    };
    const companion = makeNode("loop", "float", args.toSpliced(size, 0, constantNode("float", [HUGE])), body);
    return makeNode("result", "float", [companion], size);
  }

  function distanceOf(node: Node, params: ReadonlySet<Node>): Node | undefined {
    if (node.kind === "label") return node.data === PAINTED && node.type === "float" ? node : undefined;
    if (node.kind === "framed") {
      const [inner, unit, outside] = node.args;
      const within = unit && nearestIn([inner], params);
      return within && wrap(within).mul(wrap(unit)).max(wrap(outside)).node;
    }
    if (node.kind !== "call" && node.kind !== "loop") return undefined;
    const within = inBody(node.data);
    if (!within) return undefined;
    if (node.kind === "loop") return overTurns(node, node.data, within);
    return makeNode("call", "float", node.args, { ...node.data, name: `${node.data.name}Distance`, results: [within] });
  }

  function nearestIn(results: readonly Node[], params: ReadonlySet<Node>): Node | undefined {
    const reached = postOrder(results, (node) => params.has(node) || node.kind === "framed");
    const distances = reached.flatMap((node) => (params.has(node) ? [] : (distanceOf(node, params) ?? [])));
    return distances.length > 0 ? distances.reduce(nearer) : undefined;
  }

  return nearestIn([colour], new Set());
}
