import { indices, numbering } from "../../collections.js";
import { constructNode } from "../expression/coerce.js";
import { isMark, type Node, withArguments } from "../ir/node.js";
import { isComponentwise } from "../ir/signatures.js";
import { swizzleNode } from "../ir/swizzles.js";
import { laneCount } from "../ir/types.js";
import { fold } from "../ir/walk.js";

/** The operands of an operation, in one order if theirs makes no difference. */
const inOrder = (name: string, operands: number[]): number[] =>
  ["add", "mul", "min", "max"].includes(name) ? operands.sort((a, b) => a - b) : operands;

/** Numbers each component of each node, so that those worked out in the same way have the same number. */
function numberValues(roots: readonly Node[]): Map<Node, number[]> {
  const idOf = numbering();
  function visit(node: Node, args: number[][]): number[] {
    const each = (key: (lane: number) => unknown): number[] =>
      indices(laneCount(node.type)).map((lane) => idOf(`${node.kind} ${key(lane)}`));
    if (isMark(node)) return args[0];
    switch (node.kind) {
      case "construct":
        return args.flat();
      case "swizzle":
        return node.data.map((lane) => args[0][lane]);
      case "constant":
        return each((lane) => node.data[lane]);
      case "param":
        return each((lane) => [lane, node.data.name]);
      case "format":
        return each(() => [node.data.name, node.data.texture]);
      case "variable":
        return each((lane) => [lane, idOf(node)]);
      default:
        return (node.kind === "primitive" || node.kind === "builtin") && isComponentwise(node.data)
          ? each((lane) => [
              node.data,
              ...inOrder(
                node.data,
                args.map((arg) => arg[lane] ?? arg[0]),
              ),
            ])
          : each((lane) => [lane, idOf(node.data), args.join(";")]);
    }
  }
  const numbers = new Map<Node, number[]>();
  fold(roots, visit, numbers);
  return numbers;
}

/** The same value, with `part` itself wherever it, or a component of it, was written out again or renamed. */
export function withSharedPart(root: Node, part: Node): Node {
  const numbers = numberValues([root, part]);
  const wanted = numbers.get(part) as number[];
  // A component that is constant or repeated can be told only as part of the whole.
  const constants = new Set([...numbers].flatMap(([node, lanes]) => (node.scopes.length === 0 ? lanes : [])));
  const laneOf = (id: number): number =>
    constants.has(id) || wanted.indexOf(id) !== wanted.lastIndexOf(id) ? -1 : wanted.indexOf(id);

  function visit(node: Node, args: Node[]): Node {
    const own = numbers.get(node) as number[];
    const rebuilt = withArguments(node, args);
    if (isMark(node)) return rebuilt;
    if (node.type === part.type && own.join() === wanted.join()) return part;
    const lanes = own.map(laneOf);
    if (lanes.every((lane) => lane < 0)) return rebuilt;
    const picks = lanes.map((lane, at) => (lane < 0 ? swizzleNode(rebuilt, [at]) : swizzleNode(part, [lane])));
    return constructNode(node.type, picks);
  }
  return fold([root], visit)[0];
}
