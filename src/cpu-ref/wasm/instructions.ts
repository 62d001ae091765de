import type { PrimitiveName } from "../../dsl/ir/signatures.js";
import { HUGE, SUM_LIMIT, TINY } from "../../dsl/semantics/finite.js";
import { FLUSH, SATURATE } from "../../dsl/semantics/ranges.js";
import type { Code, VectorInstruction } from "./binary.js";
import { OUTSIDE_DOMAIN } from "./guards.js";

// Four pixels at a time. A bool is a lane of all ones or all zeros, and a word is an integer whose top 8 bits are junk.

/** What an operation's instructions are written with. */
export interface Writer {
  readonly code: Code;
  /** A spare vector local. */
  readonly scratch: number;
  /** The cheaper pair on this processor. They differ only for NaN and the sign of zero. */
  readonly min: VectorInstruction;
  readonly max: VectorInstruction;
  /** Pushes an argument of the operation. */
  arg(at: number): Code;
  /** Pushes a float, or a pattern of bits, in every lane. */
  float(value: number): Code;
  bits(pattern: number): Code;
}

type Instructions = (writer: Writer, guards: number) => unknown;

const unary =
  (name: VectorInstruction): Instructions =>
  (w) =>
    w.arg(0).vector(name);

function binary(w: Writer, name: VectorInstruction): Code {
  w.arg(0);
  return w.arg(1).vector(name);
}

/** Guards the value on the stack. The flush comes first, since it also turns the NaN of 0 / 0 into zero. */
function guard(w: Writer, guards: number, limit: number): void {
  if (guards & FLUSH) {
    w.code.scalar("tee", w.scratch).get(w.scratch).vector("abs");
    w.float(TINY).vector("gt").vector("and");
  }
  if (guards & SATURATE) {
    w.float(limit).vector(w.min);
    w.float(-limit).vector(w.max);
  }
}

const guarded =
  (name: VectorInstruction, limit: number): Instructions =>
  (w, guards) => {
    binary(w, name);
    guard(w, guards, limit);
  };

/** Each primitive in WebAssembly SIMD. */
export const INSTRUCTIONS: Readonly<Record<PrimitiveName, Instructions>> = {
  add: guarded("add", SUM_LIMIT),
  sub: guarded("sub", SUM_LIMIT),
  mul: guarded("mul", HUGE),
  quotient(w, guards) {
    w.arg(0);
    w.arg(1);
    // Adding zero turns -0 into 0, so that the infinity has the sign of the dividend.
    if (guards & OUTSIDE_DOMAIN) w.float(0).vector("add");
    w.code.vector("div");
    guard(w, guards, HUGE);
  },
  root(w, guards) {
    w.arg(0);
    if (guards & OUTSIDE_DOMAIN) w.float(0).vector(w.max);
    w.code.vector("sqrt");
  },
  neg: unary("neg"),
  abs: unary("abs"),
  floor: unary("floor"),
  min: (w) => binary(w, w.min),
  max: (w) => binary(w, w.max),
  step(w) {
    binary(w, "le");
    w.float(1).vector("and");
  },
  lessThan: (w) => binary(w, "lt"),
  lessThanEqual: (w) => binary(w, "le"),
  same: (w) => binary(w, "eq"),
  and: (w) => binary(w, "and"),
  or: (w) => binary(w, "or"),
  not: unary("not"),
  select(w) {
    for (const at of [1, 2, 0]) w.arg(at);
    w.code.vector("select");
  },
  exponent(w) {
    w.arg(0).vector("abs").int(23).vector("intShr");
    w.bits(127).vector("intSub").vector("toFloat");
  },
  mantissa(w) {
    w.arg(0);
    w.float(1);
    w.bits(0x7fffff).vector("select");
  },
  powerOfTwo(w) {
    w.arg(0).vector("toInt");
    w.bits(127).vector("intAdd").int(23).vector("intShl");
  },
  word: unary("toInt"),
  stir(w) {
    // h·(2h + 1) + key as (h + key) + h·2h, which needs no constant.
    binary(w, "intAdd");
    for (let times = 0; times < 3; times++) w.arg(0);
    w.code.vector("intAdd").vector("intMul").vector("intAdd").scalar("tee", w.scratch).int(12).vector("intShr");
    w.code.get(w.scratch).int(12).vector("intShl");
    w.bits(0xfff).vector("select");
  },
  unit(w) {
    w.arg(0);
    w.bits(0xffffff).vector("and").vector("toFloat");
    w.float(2 ** -24).vector("mul");
  },
};
