import { cached } from "../../collections.js";
import { BUILTINS } from "../builtins/index.js";
import { constructNode } from "../expression/coerce.js";
import { type Float, operate, wrap } from "../expression/expr.js";
import { minus } from "../expression/lanes.js";
import {
  constantNode,
  type Loop,
  makeNode,
  type Node,
  type NodeType,
  type Routine,
  SIZES,
  storedType,
} from "../ir/node.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { swizzleNode } from "../ir/swizzles.js";
import { fold } from "../ir/walk.js";

/** A value's rate of change, of the value's own type but with a mat2 as a vec4. Nothing stands for zero. */
export type Tangent = Node | undefined;

const isSmooth = ({ type }: Node): boolean => type !== "bool" && type !== "word";
const zero = (type: NodeType): Node => constantNode(storedType(type), Array(SIZES[type]).fill(0));
const asNumbers = (node: Node): Float => wrap(node.type === "mat2" ? constructNode("vec4", [node]) : node);
const tangentVariable = (of: Node): Node =>
  makeNode("variable", storedType(of.type), [], `d_${of.kind === "variable" ? of.data : "value"}`, 1);

/** Each argument's share in a primitive's tangent, given that argument's own. The others are flat. */
const SHARES: Partial<Record<PrimitiveName, (d: Float, at: number, args: Float[], result: Float) => Float>> = {
  add: (d) => d,
  sub: (d, at) => (at ? d.neg() : d),
  neg: (d) => d.neg(),
  mul: (d, at, args) => d.mul(args[1 - at]),
  quotient: (d, at, [, b], result) => (at ? d.mul(result).neg() : d).div(b),
  root: (d, _, __, result) => d.mul(result.sign()).div(result.mul(2)),
  abs: (d, _, [a]) => d.mul(a.step(0).mul(2).sub(1)),
  min: (d, at, [a, b]) => d.mul(at ? minus(1, b.step(a)) : b.step(a)),
  max: (d, at, [a, b]) => d.mul(at ? minus(1, a.step(b)) : a.step(b)),
  select: (d, at, [condition]) => operate("select", condition, at === 1 ? d : 0, at === 2 ? d : 0),
};

function sumOfShares(node: Node, tangents: readonly Tangent[], share: (d: Float, at: number) => Float): Node {
  const terms = tangents.flatMap((tangent, at) => (tangent ? [share(wrap(tangent), at)] : []));
  return terms.reduce((sum, term) => sum.add(term), wrap(zero(node.type))).node;
}

/**
 * Forward-mode automatic differentiation. `seed` gives the tangent of the nodes that it starts from, and nothing for
 * any other. A function gets a companion function, and a loop a companion loop.
 */
export function differentiate(root: Node, seed: (node: Node) => Tangent): Node {
  const companions = new Map<Routine, Map<string, Routine | null>>();

  function ofCall(node: Node, routine: Routine, tangents: readonly Tangent[]): Tangent {
    const variants = cached(companions, routine, () => new Map());
    const companion = cached(variants, tangents.map(Boolean).join(), () => {
      const variables = routine.params.map((param, at) => tangents[at] && tangentVariable(param));
      const [result] = tangentsOf(routine.results, routine.params, variables);
      return result
        ? { name: `${routine.name}Slope`, params: [...routine.params, ...variables.filter(Boolean)], results: [result] }
        : null;
    });
    return companion
      ? makeNode("call", storedType(node.type), [...node.args, ...(tangents.filter(Boolean) as Node[])], companion)
      : undefined;
  }

  /** The companion carries the state and then its tangents. */
  function ofLoop(node: Node, loop: Loop, tangents: readonly Tangent[]): Node {
    const size = loop.results.length;
    const variables = loop.params.map((param, at) => (at < size || tangents[at] ? tangentVariable(param) : undefined));
    const next = tangentsOf(
      loop.results,
      loop.params,
      variables.map((variable, at) => (isSmooth(loop.params[at]) ? variable : undefined)),
    );
    const filled = (list: readonly Tangent[]): Node[] =>
      loop.results.map((result, at) => list[at] ?? zero(result.type));
    const merge = (values: readonly Node[], rates: readonly Tangent[]): Node[] => [
      ...values.slice(0, size),
      ...filled(rates),
      ...values.slice(size),
      ...(rates.slice(size).filter(Boolean) as Node[]),
    ];
    const companion = { ...loop, params: merge(loop.params, variables), results: merge(loop.results, next) };
    return makeNode("loop", "float", merge(node.args, tangents), companion);
  }

  function visit(node: Node, tangents: Tangent[]): Tangent {
    const seeded = seed(node);
    if (seeded || !isSmooth(node)) return seeded;
    if (node.kind === "call") return ofCall(node, node.data, tangents);
    if (!tangents.some(Boolean)) return undefined;
    const args = node.args.map(asNumbers);
    switch (node.kind) {
      case "construct":
        return constructNode(
          storedType(node.type),
          node.args.map((arg, at) => tangents[at] ?? zero(arg.type)),
        );
      case "swizzle":
        return swizzleNode(tangents[0] as Node, node.data);
      case "primitive": {
        const share = SHARES[node.data];
        return share && sumOfShares(node, tangents, (d, at) => share(d, at, args, asNumbers(node)));
      }
      case "builtin": {
        const { exact, slopes } = BUILTINS[node.data];
        const factors = slopes?.(...args);
        if (factors) return sumOfShares(node, tangents, (d, at) => d.mul(factors[at]));
        return tangentsOf(
          [exact(...args).node],
          args.map((arg) => arg.node),
          tangents,
        )[0];
      }
      case "texel":
        return undefined;
      case "loop":
        return ofLoop(node, node.data, tangents);
      case "result":
        return makeNode(
          "result",
          storedType(node.type),
          [tangents[0] as Node],
          (node.args[0].data as Loop).results.length + node.data,
        );
      default:
        return tangents[0];
    }
  }

  function tangentsOf(results: readonly Node[], params: readonly Node[], given: readonly Tangent[]): Tangent[] {
    const known = new Map(params.map((param, at) => [param, given[at]]));
    return fold(results, visit, known, (node) => (seed(node) ? [] : node.args));
  }

  return tangentsOf([root], [], [])[0] ?? zero(root.type);
}
