import { toNode } from "../expression/coerce.js";
import { type Float, wrap } from "../expression/expr.js";
import type { FloatLike } from "../expression/likes.js";
import { laneSources, numberIn } from "../ir/lowered.js";
import { type Handle, makeNode } from "../ir/node.js";
import type { Bounds } from "../ir/parts.js";
import { laneCount, type NodeType, numericType } from "../ir/types.js";
import { ANY } from "../semantics/bounds.js";

/**
 * A built-in's one definition. Its arguments are typed as floats for brevity, but are whatever its signature
 * allows. They are lowered already, unless the body is being differentiated.
 */
export interface Builtin {
  /** Its meaning, in operations that every driver rounds alike. */
  readonly exact: (...args: Float[]) => Handle;
  /** Its spelling in lean GLSL, guarded where GLSL leaves it undefined. Left out, or giving nothing, it is `exact`. */
  readonly native?: (...args: Float[]) => Handle | undefined;
  /** Its partial derivative in each argument. Left out, `exact` is differentiated. */
  readonly slopes?: (...args: Float[]) => FloatLike[];
}

/** The largest float32 below 1. */
export const BELOW_ONE = 1 - 2 ** -24;

/** What is known of an argument's values. */
export const boundsOf = ({ node }: Handle): Bounds => (node.kind === "lowered" ? node.data.bounds : ANY);

/** Each component of an argument that is a constant. */
export const constantsOf = ({ node }: Handle): (number | undefined)[] =>
  node.kind === "lowered" ? laneSources(node.data).map(numberIn) : [];

export const areSame = (a: Handle, b: Handle): boolean => a.node.kind === "lowered" && a.node.data === b.node.data;

export const isPositive = (value: Handle): boolean => boundsOf(value)[0] > 0;

/** Calls one of GLSL's own functions. The result is as wide as the widest argument, unless `type` says otherwise. */
export function glsl(name: string, values: readonly FloatLike[], bounds = ANY, type?: NodeType): Float {
  const args = values.map((value) => toNode(name, value));
  const widest = numericType(Math.max(...args.map((arg) => laneCount(arg.type))));
  return wrap(makeNode("native", type ?? widest, args, { name, bounds }));
}

/** Evaluates a polynomial by Horner's rule. The constant term comes first. */
export const polynomial = (x: Float, coefficients: readonly number[]): Float =>
  coefficients.map((c) => wrap(toNode("polynomial", c))).reduceRight((sum, c) => sum.mul(x).add(c).named("series"));

/** 1 for an even whole number, and -1 for an odd one. */
export function paritySign(whole: Float): Float {
  const half = whole.mul(0.5);
  return half.floor().sub(half).mul(4).add(1);
}
