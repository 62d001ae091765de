import type { Lowered } from "../dsl/ir/lowered.js";
import type { PrimitiveName } from "../dsl/ir/signatures.js";
import { isVector, type NodeType, type Type } from "../dsl/ir/types.js";
import { type HelperName, NAMED_NUMBERS } from "./helpers.js";
import type { Language } from "./printer.js";
import {
  type Code,
  call,
  cast,
  conditional,
  global,
  infix,
  intrinsic,
  literal,
  negated,
  not,
  numberOf,
  type Operator,
} from "./syntax.js";

/** What a spelling may ask of the shader that it is written into. */
export interface Context {
  readonly language: Pick<Language, "isStrict">;
  /** Whether a node must have the CPU's very bits, as all do in an exact shader. */
  isExact(node: Lowered): boolean;
  /** Has the shader hold a helper, and gives its name. */
  use(name: HelperName, type?: NodeType): string;
  /** A value as an arm of `?:`. */
  armFor(node: Lowered, code: Code): Code;
}

type Spelling = (args: readonly Code[], node: Lowered, context: Context) => Code;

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

/** Those for which a strict language has the same. */
const ALWAYS_MIXED = ["mix", "refract"];

/** Widens the float arguments of a call on vectors, unless the language has an overload for them. */
export function widened(
  name: string,
  node: Lowered,
  args: readonly Code[],
  { language }: Pick<Context, "language">,
): Code[] {
  const isFloat = (at: number): boolean => node.args[at].type === "float";
  const hasOverload = !language.isStrict || ALWAYS_MIXED.includes(name);
  const kept = hasOverload && MAY_BE_FLOATS[name]?.every(isFloat) ? MAY_BE_FLOATS[name] : [];
  return args.map((arg, at) =>
    !isVector(node.type) || !isFloat(at) || kept.includes(at) ? arg : cast(node.type as Type, arg),
  );
}

/** Hides a value from the driver's optimiser. */
export const fence = (code: Code, { use }: Pick<Context, "use">, type?: NodeType): Code => call(use("f", type), [code]);

/** A value whose bits are all that is used of it needs no fence, as no arithmetic follows that it could be fused with. */
const unfenced = (code: Code, { use }: Context, type: NodeType): Code =>
  code.kind === "call" && code.args[0]?.kind === "infix" && code.name === use("f", type) ? code.args[0] : code;

const unspread = (code: Code): Code => (code.kind === "construct" && code.args.length === 1 ? code.args[0] : code);

const isNotOf = (a: Lowered, b: Lowered): boolean => a.kind === "primitive" && a.data === "not" && a.args[0] === b;

/** A float that is not negative, by its name if it has one. */
export function magnitude(value: number, { use }: Pick<Context, "use">): Code {
  const name = NAMED_NUMBERS.get(value);
  return name ? global(use(name)) : literal("float", value);
}

/** For a `select` that only compares two bools: the second of them, and whether they must be equal. */
export function comparedBool({ kind, data, args }: Lowered): [place: number, operator: Operator] | undefined {
  if (kind !== "primitive" || data !== "select") return undefined;
  return isNotOf(args[2], args[1]) ? [1, "=="] : isNotOf(args[1], args[2]) ? [2, "!="] : undefined;
}

const builtin =
  (name: string): Spelling =>
  (args, node, context) =>
    intrinsic(name, widened(name, node, args, context));
const helper =
  (name: HelperName): Spelling =>
  (args, node, context) =>
    call(context.use(name, isVector(node.type) ? node.type : "float"), widened(name, node, args, context));
const fenced =
  (spelling: Spelling): Spelling =>
  (args, node, context) => {
    const code = spelling(args, node, context);
    return context.isExact(node) ? fence(code, context, node.type) : code;
  };
const operator =
  (sign: Operator): Spelling =>
  ([a, b]) =>
    infix(sign, a, b);
const byPrecision =
  (exact: Spelling, native: Spelling): Spelling =>
  (args, node, context) =>
    (context.isExact(node) ? exact : native)(args, node, context);

/** Puts a constant on the right, where people write it. */
const comparison =
  (sign: Operator, mirrored: Operator): Spelling =>
  ([a, b], node) =>
    node.args[0].kind === "constant" ? infix(mirrored, b, a) : infix(sign, a, b);

/** A factor of ±1 rounds nothing, so it needs neither a product nor a fence. */
const withoutUnit =
  (places: readonly number[], spelling: Spelling): Spelling =>
  (args, node, context) => {
    for (const at of places) {
      const { kind, bounds } = node.args[at];
      const isUnit = kind === "constant" && bounds[0] === bounds[1] && Math.abs(bounds[0]) === 1;
      if (isUnit && node.args[1 - at].type === node.type) return bounds[0] < 0 ? negated(args[1 - at]) : args[1 - at];
    }
    return spelling(args, node, context);
  };

/** Each primitive in the statement tree. */
export const SPELLINGS: Readonly<Record<PrimitiveName, Spelling>> = {
  add: fenced(operator("+")),
  sub: fenced(operator("-")),
  mul: withoutUnit([0, 1], fenced(operator("*"))),
  quotient: byPrecision(helper("div"), withoutUnit([1], operator("/"))),
  root: byPrecision(
    ([a], node, context) => helper("sqrt")([unfenced(a, context, node.type)], node, context),
    builtin("sqrt"),
  ),
  neg: ([a]) => negated(a),
  abs: builtin("abs"),
  // Unfenced, x - floor(x) could become the hardware's fract, which rounds differently.
  floor: fenced(builtin("floor")),
  min(args, node, context) {
    const [inner, high] = args;
    const isRaised = inner.kind === "intrinsic" && inner.name === "max";
    const low = isRaised && context.language.isStrict ? unspread(inner.args[1]) : inner.args[1];
    const isClamp = isRaised && (numberOf(low) ?? Infinity) <= (numberOf(high) ?? -Infinity);
    const wide = widened("min", node, args, context);
    return isClamp
      ? intrinsic("clamp", [...inner.args, context.language.isStrict ? wide[1] : high])
      : intrinsic("min", wide);
  },
  max: builtin("max"),
  step: builtin("step"),
  lessThan: comparison("<", ">"),
  lessThanEqual: comparison("<=", ">="),
  same: comparison("==", "=="),
  and: operator("&&"),
  or: operator("||"),
  not: ([a]) => not(a),
  select(args, node, { armFor }) {
    const [[condition, a, b], compared] = [args, comparedBool(node)];
    if (compared) return infix(compared[1], condition, args[compared[0]]);
    if (node.type === "float" && numberOf(a) === 1 && numberOf(b) === 0) return cast("float", condition);
    return conditional(condition, armFor(node.args[1], a), armFor(node.args[2], b));
  },
  exponent: fenced(helper("exponent")),
  mantissa: helper("mantissa"),
  powerOfTwo: helper("powerOfTwo"),
  word: helper("word"),
  stir: helper("stir"),
  unit: helper("unit"),
};
