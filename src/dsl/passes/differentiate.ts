import { cached } from "../../collections.js";
import { camelCase } from "../../words.js";
import { BUILTINS } from "../builtins/index.js";
import { constructNode } from "../expression/coerce.js";
import { type Float, operate, wrap } from "../expression/expr.js";
import { minus } from "../expression/lanes.js";
import { constantNode, isGained, isMark, makeNode, type Node, resultNodes, withArguments } from "../ir/node.js";
import type { Routine, Subroutine } from "../ir/parts.js";
import type { PrimitiveName } from "../ir/signatures.js";
import { swizzleNode } from "../ir/swizzles.js";
import { laneCount, type NodeType, TYPES } from "../ir/types.js";
import { bind, interpret, type Meaning, ownNodes } from "../ir/walk.js";

/** A value's rate of change, of the value's own type. Nothing stands for zero. */
export type Tangent = Node | undefined;

const isSmooth = ({ type }: Node): boolean => TYPES[type].scalar === "float";
const zero = (type: NodeType): Node => constantNode(type, Array(laneCount(type)).fill(0));
const present = (tangents: readonly Tangent[]): Node[] => tangents.filter((tangent) => tangent !== undefined);

function tangentVariable(of: Node): Node {
  const name = of.kind === "variable" ? of.data.name : of.kind === "label" ? of.data : "value";
  return makeNode("variable", of.type, [], { name: camelCase("d", name) }, ["frame"]);
}

/** An argument's share in a primitive's tangent, given that argument's own. */
type Share = (d: Float, at: number, args: Float[], result: Float) => Float;

/** Those that are flat between their jumps have none. */
const SHARES: Readonly<Record<PrimitiveName, Share | "flat">> = {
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
  floor: "flat",
  step: "flat",
  lessThan: "flat",
  lessThanEqual: "flat",
  same: "flat",
  and: "flat",
  or: "flat",
  not: "flat",
  exponent: "flat",
  mantissa: "flat",
  powerOfTwo: "flat",
  word: "flat",
  stir: "flat",
  unit: "flat",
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
  const companions = new Map<Routine<Node>, Map<string, { routine: Subroutine<Node>; slopes: Tangent[] }>>();

  /** The companion takes each tangent after the arguments of its kind: declared or captured. */
  function ofCall({ args, data: routine }: Node<"call">, tangents: readonly Tangent[]): Tangent[] {
    const { declared } = routine;
    const merge = (values: readonly Node[], rates: readonly Tangent[]): Node[] => [
      ...values.slice(0, declared),
      ...present(rates.slice(0, declared)),
      ...values.slice(declared),
      ...present(rates.slice(declared)),
    ];
    const variants = cached(companions, routine, () => new Map());
    const companion = cached(variants, tangents.map(Boolean).join(), () => {
      const variables = routine.params.map((param, at) => tangents[at] && tangentVariable(param));
      const slopes = tangentsOf(routine.results, routine.params, variables);
      const heading = {
        name: `${routine.name}Slope`,
        role: routine.role,
        noun: camelCase("d", routine.noun ?? routine.name),
        outputs: present(slopes).length > 1 ? routine.outputs?.filter((_, at) => slopes[at]) : undefined,
        declared: declared + present(variables.slice(0, declared)).length,
      };
      return { slopes, routine: { ...heading, params: merge(routine.params, variables), results: present(slopes) } };
    });
    const results = resultNodes(makeNode("call", "float", merge(args, tangents), companion.routine), companion.routine);
    return companion.slopes.map((slope: Tangent) => slope && results.shift());
  }

  /** The companion carries the state and then its tangents. */
  function ofLoop({ args, data: loop }: Node<"loop">, tangents: readonly Tangent[]): Tangent[] {
    if (!tangents.some(Boolean)) return [];
    const size = loop.results.length;
    const variables = loop.params.map((param, at) => (at < size || tangents[at] ? tangentVariable(param) : undefined));
    const smooth = variables.map((variable, at) => (isSmooth(loop.params[at]) ? variable : undefined));
    const merge = (values: readonly Node[], rates: readonly Tangent[]): Node[] => [
      ...values.slice(0, size),
      ...loop.results.map((result, at) => rates[at] ?? zero(result.type)),
      ...values.slice(size),
      ...present(rates.slice(size)),
    ];
    const next = tangentsOf(loop.results, loop.params, smooth);
    const companion = { ...loop, params: merge(loop.params, variables), results: merge(loop.results, next) };
    const finals = resultNodes(makeNode("loop", "float", merge(args, tangents), companion), companion).slice(size);
    return finals.map((final) => (isSmooth(final) ? final : undefined));
  }

  const ofValue: Meaning<Node, Tangent>["value"] = (node, tangents) => {
    if (!isSmooth(node) || !tangents.some(Boolean)) return undefined;
    if (node.kind === "label") return wrap<Float>(tangents[0] as Node).named(camelCase("d", node.data)).node;
    if (isMark(node)) return tangents[0];
    if (isGained(node)) return withArguments(node, [tangents[0] as Node, node.args[1]]);
    const args = node.args.map(wrap<Float>);
    switch (node.kind) {
      case "construct":
        return constructNode(
          node.type,
          node.args.map((arg, at) => tangents[at] ?? zero(arg.type)),
        );
      case "swizzle":
        return swizzleNode(tangents[0] as Node, node.data);
      case "primitive": {
        const share = SHARES[node.data];
        return share === "flat" ? undefined : sumOfShares(node, tangents, (d, at) => share(d, at, args, wrap(node)));
      }
      case "builtin": {
        const { exact, slopes } = BUILTINS[node.data];
        const factors = slopes?.(...args);
        if (factors) return sumOfShares(node, tangents, (d, at) => d.mul(factors[at]));
        return tangentsOf([exact(...args).node], node.args, tangents)[0];
      }
      case "texel":
      case "lookup":
      case "textureSize":
      case "format":
      case "constant":
      case "input":
      case "param":
      case "variable":
      case "native":
      case "lowered":
        return undefined;
    }
  };

  function tangentsOf(results: readonly Node[], params: readonly Node[], given: readonly Tangent[]): Tangent[] {
    const known = bind(params, given);
    // A seeded node is a leaf, and may be a result.
    for (const node of ownNodes({ params, results })) {
      const seeded = seed(node);
      if (seeded) known.set(node, seeded);
    }
    return interpret(results, known, { value: ofValue, call: ofCall, loop: ofLoop });
  }

  return tangentsOf([root], [], [])[0] ?? zero(root.type);
}
