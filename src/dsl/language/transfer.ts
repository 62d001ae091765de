import { cached } from "../../collections.js";
import { toNode } from "../expression/coerce.js";
import { wrap } from "../expression/expr.js";
import type { PictureLike, Value } from "../expression/likes.js";
import { isPicture, Picture } from "../expression/picture.js";
import { type Kind, type Loop, makeNode, type Node, type NodeType, type Routine } from "../ir/node.js";
import { fold } from "../ir/walk.js";
import { reject } from "../validate/check.js";

/** A picture as flat, plain data. Its form may change in any release, so it is for messages and not for storage. */
export interface Serialized {
  readonly nodes: readonly (readonly [
    kind: string,
    type: string,
    depth: number,
    args: readonly number[],
    data: unknown,
  ])[];
  readonly routines: readonly unknown[];
  readonly roots: readonly number[];
}

const hasRoutine = (kind: string): boolean => kind === "call" || kind === "loop";

/** A routine with each of its nodes replaced. */
function mapRoutine<From, To>(routine: unknown, convert: (node: From) => To): unknown {
  const { params, results, index, columns, ...rest } = routine as Loop;
  const to = convert as (node: unknown) => To;
  const counters = columns && {
    index: to(index),
    columns: columns.map(({ variable, values }) => ({ variable: to(variable), values })),
  };
  return { ...rest, params: params.map(to), results: results.map(to), ...counters };
}

/** A picture or an expression as data that `postMessage` and JSON can carry, however deep its graph. */
export function serialize(picture: PictureLike | Value): Serialized {
  const roots = isPicture(picture)
    ? [picture.colour.node, picture.keep.node]
    : [toNode("serialize: the picture", picture)];
  const [nodes, routines]: [Serialized["nodes"][number][], unknown[]] = [[], []];
  const [numbers, routineNumbers] = [new Map<Node, number>(), new Map<Routine, number>()];
  function partsOf({ kind, args, data }: Node): readonly Node[] {
    const parts = [...args];
    if (hasRoutine(kind) && !routineNumbers.has(data as Routine)) mapRoutine(data, (node: Node) => parts.push(node));
    return parts;
  }
  function visit({ kind, type, depth, args, data }: Node, parts: number[]): number {
    const store = (): number => routines.push(mapRoutine(data, (node: Node) => numbers.get(node))) - 1;
    const held = hasRoutine(kind) ? cached(routineNumbers, data as Routine, store) : data;
    return nodes.push([kind, type, depth, parts.slice(0, args.length), held]) - 1;
  }
  return { nodes, routines, roots: fold(roots, visit, numbers, partsOf) };
}

/** The picture that `serialize` was given, in the same release. */
export function deserialize(data: Serialized): PictureLike {
  const refuse = (): never => reject("deserialize: the argument", "the result of serialize()", data);
  if (!Array.isArray(data?.nodes) || !Array.isArray(data.roots)) refuse();
  const [nodes, routines] = [[] as Node[], new Map<unknown, unknown>()];
  // Only an earlier node can be named, so no data makes a cycle.
  const earlier = (at: number): Node => (Number.isInteger(at) && nodes[at]) || refuse();
  for (const [kind, type, depth, args, held] of data.nodes) {
    const own = hasRoutine(kind)
      ? cached(routines, held, () => mapRoutine(data.routines[held as number], earlier))
      : held;
    nodes.push(makeNode(kind as Kind, type as NodeType, args.map(earlier), own as never, depth));
  }
  const [colour, keep] = data.roots.map(earlier);
  return keep ? new Picture(wrap(colour), wrap(keep)) : wrap(colour ?? refuse());
}
