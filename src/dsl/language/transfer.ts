import { cached } from "../../collections.js";
import { toNode } from "../expression/coerce.js";
import { wrap } from "../expression/expr.js";
import type { PictureLike, Value } from "../expression/likes.js";
import { isPicture, Picture } from "../expression/picture.js";
import { type Kind, makeNode, type Node, type Scope } from "../ir/node.js";
import type { Loop } from "../ir/parts.js";
import type { NodeType } from "../ir/types.js";
import { fold } from "../ir/walk.js";
import { reject } from "../validate/check.js";

/** A picture as flat, plain data. Its form may change in any release, so it is for messages and not for storage. */
export interface Serialized {
  readonly nodes: readonly (readonly [
    kind: string,
    type: string,
    scopes: readonly string[],
    args: readonly number[],
    data: unknown,
  ])[];
  /** Bodies and columns, which nodes share. */
  readonly shared: readonly unknown[];
  readonly roots: readonly number[];
}

const hasRoutine = (kind: string): boolean => kind === "call" || kind === "loop";

const isShared = (kind: string): boolean => hasRoutine(kind) || kind === "lookup";

/** A routine with each of its nodes replaced. */
function mapRoutine<From, To>(routine: unknown, convert: (node: From) => To): unknown {
  const { params, results, index, until, ...rest } = routine as Loop<From>;
  const optional = Object.entries({ index, until }).flatMap(([key, node]) =>
    node === undefined ? [] : [[key, convert(node)]],
  );
  return { ...rest, params: params.map(convert), results: results.map(convert), ...Object.fromEntries(optional) };
}

/** A picture or an expression as data that `postMessage` and JSON can carry, however deep its graph. */
export function serialize(picture: PictureLike | Value): Serialized {
  const roots = isPicture(picture)
    ? [picture.colour.node, picture.keep.node]
    : [toNode("serialize: the picture", picture)];
  const [nodes, shared]: [Serialized["nodes"][number][], unknown[]] = [[], []];
  const [numbers, sharedNumbers] = [new Map<Node, number>(), new Map<unknown, number>()];
  function partsOf({ kind, args, data }: Node): readonly Node[] {
    const parts = [...args];
    if (hasRoutine(kind) && !sharedNumbers.has(data)) mapRoutine(data, (node: Node) => parts.push(node));
    return parts;
  }
  function visit({ kind, type, scopes, args, data }: Node, parts: number[]): number {
    const store = (): number =>
      shared.push(hasRoutine(kind) ? mapRoutine(data, (node: Node) => numbers.get(node)) : data) - 1;
    const held = isShared(kind) ? cached(sharedNumbers, data, store) : data;
    // Every body is closed by now, so no more need be known of a variable than that it varies.
    const own = kind === "variable" ? ["frame"] : scopes.filter((scope) => typeof scope === "string");
    return nodes.push([kind, type, own, parts.slice(0, args.length), held]) - 1;
  }
  return { nodes, shared, roots: fold(roots, visit, numbers, partsOf) };
}

/** The picture that `serialize` was given, in the same release. */
export function deserialize(data: Serialized): PictureLike {
  const refuse = (): never => reject("deserialize: the argument", "the result of serialize()", data);
  if (![data?.nodes, data?.shared, data?.roots].every(Array.isArray)) refuse();
  const [nodes, routines] = [[] as Node[], new Map<unknown, unknown>()];
  // Only an earlier node can be named, so no data makes a cycle.
  const earlier = (at: number): Node => (Number.isInteger(at) && nodes[at]) || refuse();
  for (const [kind, type, scopes, args, held] of data.nodes) {
    const stored = isShared(kind) ? data.shared[held as number] : held;
    const own = hasRoutine(kind) ? cached(routines, held, () => mapRoutine(stored, earlier)) : stored;
    nodes.push(makeNode(kind as Kind, type as NodeType, args.map(earlier), own as never, scopes as Scope[]));
  }
  const [colour, keep] = data.roots.map(earlier);
  return keep ? new Picture(wrap(colour), wrap(keep)) : wrap(colour ?? refuse());
}
