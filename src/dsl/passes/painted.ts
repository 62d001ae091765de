import { cached } from "../../collections.js";
import { type Bool, type Float, wrap } from "../expression/expr.js";
import { constantNode, type Handle, makeNode, type Node, resultNodes } from "../ir/node.js";
import type { Routine, Subroutine } from "../ir/parts.js";
import { postOrder } from "../ir/walk.js";
import { HUGE } from "../semantics/finite.js";
import { liveState, sourcesOf } from "./liveness.js";

function marked<V extends Handle>(kind: "painted" | "stacked" | "sectioned", parts: readonly [V, ...Handle[]]): V {
  const args = parts.map(({ node }) => node);
  return wrap(makeNode(kind, args[0].type, args, undefined));
}

/** Marks a coverage as that of a field. `scale` turns the field into pixels, in which a stroke has its half width. */
export const painted = (...parts: [cover: Float, field: Float, scale: Float, ...halfWidth: [] | [Float]]): Float =>
  marked("painted", parts);

/** Marks a colour as that of one picture on another, for code that composites in a way of its own. */
export const stacked = <V extends Handle>(...parts: [V, top: Handle, mask: Handle, ...below: [] | [Handle]]): V =>
  marked("stacked", parts);

/** Marks a colour as that of a solid, which has this field in the plane of the picture. */
export const sectioned = <V extends Handle>(colour: V, field: Float): V => marked("sectioned", [colour, field]);

/** Throws if a colour shows a ray-marched solid, for a caller that has found no shape in it to work from. */
export function refuseMarched(subject: string, colour: Node): void {
  if (postOrder([colour]).some(({ kind }) => kind === "sectioned"))
    throw new TypeError(
      `${subject} shows a ray-marched solid, which has no 2D outline. Use solid.slice() in place of raymarch(solid), or save a plain PNG.`,
    );
}

const nearer = (a: Node, b: Node): Node => wrap(a).min(wrap(b)).node;

/** The nodes that some results depend on, without the state that a loop carries to no purpose. */
const needed = (results: readonly Node[], params: ReadonlySet<Node>, isLeaf?: (node: Node) => boolean): Node[] =>
  postOrder(results, (node) => (params.has(node) || isLeaf?.(node) ? [] : sourcesOf(node)));

/** A shape's own field, or with `"ink"` that of the band which a stroke of it covers. */
export function fieldIn({ args: [, field, scale, half] }: Node<"painted">, of: "shape" | "ink"): Node {
  return half && of === "ink"
    ? wrap(field)
        .abs()
        .sub(wrap(half).div(wrap(scale))).node
    : field;
}

const isOperation = (node: Node | undefined, name: string): node is Node =>
  (node?.kind === "primitive" || node?.kind === "builtin") && node.data === name;

/** The alpha and the cover of a colour that `clip` or `opacity` has made. */
function clipIn(node: Node): readonly Node[] | undefined {
  const alpha = node.kind === "construct" && node.type === "vec4" ? node.args.at(-1) : undefined;
  return isOperation(alpha, "mul") && isOperation(alpha.args[1], "clamp") ? alpha.args : undefined;
}

/** The test by which a clip drops pixels. It reads the clip's shape, but paints nothing. */
const isKeep = (node: Node): boolean => isOperation(node, "greaterThan") && isOperation(node.args[0], "clamp");

const isSwitch = (node: Node): boolean => isOperation(node, "select") && !node.args[0].scopes.includes("pixel");

const hidesInk = (node: Node): boolean => Boolean(clipIn(node)) || isKeep(node) || isSwitch(node);

/** The distance to the ink that a clip, or a choice by the time or a param, leaves in view. */
function inkShownBy(node: Node, nearest: (parts: readonly Node[]) => Node | undefined): Node | undefined {
  if (isKeep(node)) return undefined;
  const clip = clipIn(node);
  const [a, b] = (clip ?? node.args.slice(1)).map((part) => nearest([part]));
  if (!a && !b) return nearest(node.args);
  if (clip) return a && b ? wrap(a).max(wrap(b)).node : (a ?? b);
  return wrap<Bool>(node.args[0]).select(a ? wrap(a) : HUGE, b ? wrap(b) : HUGE).node;
}

/** The distance to the nearest shape that is painted in a colour, or to its ink. It gives nothing if none is painted. */
export function paintedDistance(colour: Node, to: "shape" | "ink" = "shape"): Node | undefined {
  const inFunctions = new Map<Routine<Node>, Subroutine<Node> | null>();
  const inLoops = new Map<Node, Node | null>();

  /** From a companion of the loop, which also carries the least distance so far. */
  function inLoop(result: Node<"result">): Node | undefined {
    const { args, data: loop } = result.args[0] as Node<"loop">;
    const size = loop.results.length;
    const [live, params] = [liveState(loop, [result.data]).map((at) => loop.results[at]), new Set(loop.params)];
    const inTurn = nearestIn(live, params);
    if (!inTurn) return undefined;
    const reached = new Set(needed(live, params));
    const keepsEarlierTurns = loop.params.slice(0, size).some((state) => reached.has(state));
    const least = makeNode("variable", "float", [], { name: "nearest" }, ["frame"]);
    const results = [...loop.results, keepsEarlierTurns ? nearer(least, inTurn) : inTurn];
    const body = { ...loop, params: loop.params.toSpliced(size, 0, least), results };
    const companion = makeNode("loop", "float", args.toSpliced(size, 0, constantNode("float", [HUGE])), body);
    return makeNode("result", "float", [companion], size);
  }

  function inCall({ args, data: routine }: Node<"call">): Node | undefined {
    const companion = cached(inFunctions, routine, () => {
      const within = nearestIn(routine.results, new Set(routine.params));
      return within ? { ...routine, name: `${routine.name}Distance`, outputs: undefined, results: [within] } : null;
    });
    return companion ? resultNodes(makeNode("call", "float", args, companion), companion)[0] : undefined;
  }

  function distanceOf(node: Node, params: ReadonlySet<Node>): Node | undefined {
    switch (node.kind) {
      case "painted":
        return fieldIn(node, to);
      case "framed": {
        const [inner, unit, outside] = node.args;
        const within = unit && nearestIn([inner], params);
        return within && wrap(within).mul(wrap(unit)).max(wrap(outside)).node;
      }
      case "sectioned":
        return to === "shape" ? node.args[1] : undefined;
      case "call":
        return inCall(node);
      case "result":
        return node.args[0].kind === "loop"
          ? (cached(inLoops, node, () => inLoop(node) ?? null) ?? undefined)
          : undefined;
      default:
        return undefined;
    }
  }

  function nearestIn(results: readonly Node[], params: ReadonlySet<Node>): Node | undefined {
    const shown = new Map<Node, Node | undefined>();
    const isFramed = ({ kind }: Node): boolean => kind === "framed" || kind === "sectioned";
    function nearest(parts: readonly Node[]): Node | undefined {
      const distances = needed(parts, params, (node) => isFramed(node) || shown.has(node)).flatMap((node) =>
        params.has(node) ? [] : ((shown.has(node) ? shown.get(node) : distanceOf(node, params)) ?? []),
      );
      return distances.length > 0 ? distances.reduce(nearer) : undefined;
    }
    // From the inside out, so that deep nesting takes no stack.
    for (const node of to === "ink" ? needed(results, params, isFramed) : [])
      if (!params.has(node) && hidesInk(node)) shown.set(node, inkShownBy(node, nearest));
    return nearest(results);
  }

  return nearestIn([colour], new Set());
}
