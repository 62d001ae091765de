import type { Node } from "../dsl/ir/node.js";
import type { PrimitiveName } from "../dsl/ir/signatures.js";
import { type Code, call, infix, prefix, ternary } from "./code.js";

/** What a spelling may ask of the shader that it is written into. */
export interface Context {
  /** Whether a node must have the CPU's very bits, as all do in an exact shader. */
  isExact(node: Node): boolean;
  /** Hides a value from the driver's optimiser. */
  fence(code: Code): Code;
  /** A value as an arm of `?:`. */
  armFor(node: Node, code: Code): Code;
  /** Calls a helper in its form for the node's type, and has the shader include it. */
  helper(name: string, node: Node, args: readonly Code[]): Code;
}

type Spelling = (args: readonly Code[], node: Node, context: Context) => Code;

/** The arguments that GLSL lets stay floats in a call on vectors. */
const MAY_BE_FLOATS: Readonly<Record<string, readonly number[]>> = {
  min: [1],
  max: [1],
  step: [0],
  clamp: [1, 2],
  mix: [2],
  smoothstep: [0, 1],
  refract: [2],
};

/** Widens the float arguments of a call on vectors, unless GLSL has an overload for them. */
export function widened(name: string, node: Node, args: readonly Code[]): Code[] {
  const isFloat = (at: number): boolean => node.args[at].type === "float";
  const kept = MAY_BE_FLOATS[name]?.every(isFloat) ? MAY_BE_FLOATS[name] : [];
  return args.map((arg, at) =>
    node.type === "float" || !isFloat(at) || kept.includes(at) ? arg : call(node.type, [arg]),
  );
}

const builtin =
  (name: string): Spelling =>
  (args, node) =>
    call(name, widened(name, node, args));
const helper =
  (name: string): Spelling =>
  (args, node, context) =>
    context.helper(name, node, widened(name, node, args));
const fenced = (code: Code, node: Node, { isExact, fence }: Context): Code => (isExact(node) ? fence(code) : code);
const rounded =
  (operator: "+" | "-" | "*"): Spelling =>
  ([a, b], node, context) =>
    fenced(infix(operator, a, b), node, context);

/** Puts a constant on the right, where people write it. */
const comparison =
  (operator: "<" | "<=" | "==", mirrored: ">" | ">=" | "=="): Spelling =>
  ([a, b], node) =>
    node.args[0].kind === "constant" ? infix(mirrored, b, a) : infix(operator, a, b);

/** Each primitive in GLSL. */
export const SPELLINGS: Readonly<Record<PrimitiveName, Spelling>> = {
  add: rounded("+"),
  sub: rounded("-"),
  mul: rounded("*"),
  quotient: (args, node, context) =>
    context.isExact(node) ? helper("div")(args, node, context) : infix("/", args[0], args[1]),
  root: (args, node, context) => (context.isExact(node) ? helper : builtin)("sqrt")(args, node, context),
  neg: ([a]) => prefix("-", a),
  abs: builtin("abs"),
  // Unfenced, x - floor(x) could become the hardware's fract, which rounds differently.
  floor: (args, node, context) => fenced(call("floor", args), node, context),
  min: builtin("min"),
  max: builtin("max"),
  step: builtin("step"),
  lessThan: comparison("<", ">"),
  lessThanEqual: comparison("<=", ">="),
  same: comparison("==", "=="),
  and: ([a, b]) => infix("&&", a, b),
  or: ([a, b]) => infix("||", a, b),
  not: ([a]) => prefix("!", a),
  select([condition, a, b], node, { armFor }) {
    if (a.text === "1.0" && b.text === "0.0") return call("float", [condition]);
    if (b.text === prefix("!", a).text) return infix("==", condition, a);
    return ternary(condition, armFor(node.args[1], a), armFor(node.args[2], b));
  },
  exponent: (args, node, context) => fenced(context.helper("exponent", node, args), node, context),
  mantissa: helper("mantissa"),
  powerOfTwo: helper("powerOfTwo"),
  word: (args, node, context) => context.helper("word", node, args),
  stir: helper("stir"),
  unit: helper("unit"),
};

/** Names for temporaries, by the operation that makes them. */
export const NOUNS: Readonly<Record<string, string>> = {
  add: "sum",
  sub: "offset",
  mul: "product",
  quotient: "ratio",
  root: "root",
  abs: "size",
  floor: "whole",
  fract: "part",
  min: "least",
  max: "most",
  clamp: "held",
  step: "mask",
  smoothstep: "edge",
  mix: "blend",
  select: "choice",
  length: "reach",
  sin: "sine",
  cos: "cosine",
  stir: "state",
};
