import { isMatrix, laneCount, type Type } from "../dsl/ir/types.js";

// The statement tree: a shader's functions, in no language yet.

/** The types of a shader's values. A word of the hash is held in one of these. */
export type CodeType = Type | "int" | "uint" | "ivec2" | "ivec3" | "ivec4";

/** What a function with several results returns, in a language that has no `out` parameters. */
export type Struct = `${string}Results`;

/** A variable or a parameter. It gets its name when its function is finished. */
export interface Local {
  readonly type: CodeType | Struct;
  /** The names that would suit it, the best first. */
  readonly wishes: readonly string[];
  /** For an array, its length. */
  readonly length?: number;
}

export type Operator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/";

type Form =
  | { readonly kind: "literal"; readonly type: "float" | "bool" | "int" | "uint"; readonly value: number }
  | { readonly kind: "local"; readonly local: Local }
  | { readonly kind: "global"; readonly name: string }
  /** A piece in the host's own words, around its arguments. */
  | { readonly kind: "host"; readonly fill: (...args: string[]) => string }
  | { readonly kind: "construct"; readonly type: CodeType }
  /** A call of one of the language's own functions, by its name in GLSL. */
  | { readonly kind: "intrinsic"; readonly name: string }
  | { readonly kind: "call"; readonly name: string }
  | { readonly kind: "prefix"; readonly operator: "-" | "!" }
  | { readonly kind: "infix"; readonly operator: Operator }
  | { readonly kind: "conditional" }
  | { readonly kind: "swizzle"; readonly lanes: readonly number[] }
  | { readonly kind: "member"; readonly name: string }
  | { readonly kind: "index" };

/** An expression. */
export type Code = Form & {
  readonly args: readonly Code[];
  /** About how many characters it takes. */
  readonly width: number;
};

export type Statement =
  | { readonly kind: "declare"; readonly local: Local; readonly value?: Code }
  | { readonly kind: "assign"; readonly target: Code; readonly value: Code }
  /** A call that has its results in its last arguments. */
  | { readonly kind: "perform"; readonly value: Code }
  | { readonly kind: "return"; readonly value: Code }
  /** Leaves the loop if its value holds. */
  | { readonly kind: "break"; readonly value: Code }
  | { readonly kind: "for"; readonly counter: Local; readonly count: number; readonly body: readonly Statement[] };

export interface Procedure {
  readonly name: string;
  readonly comment?: string;
  readonly params: readonly Local[];
  /** The textures that it is handed after those, for a host that has no global ones. */
  readonly textures?: readonly string[];
  /** The type that it returns, or the parameters that it puts several results in. */
  readonly gives: CodeType | Struct | readonly Local[];
  readonly body: readonly Statement[];
}

function code(form: Form, ownWidth: number, args: readonly Code[] = []): Code {
  return Object.assign(form, { args, width: args.reduce((sum, arg) => sum + arg.width + 2, ownWidth) });
}

export const local = (variable: Local): Code => code({ kind: "local", local: variable }, variable.wishes[0].length);
export const global = (name: string): Code => code({ kind: "global", name }, name.length);
export const call = (name: string, args: readonly Code[]): Code => code({ kind: "call", name }, name.length, args);
export const intrinsic = (name: string, args: readonly Code[]): Code =>
  code({ kind: "intrinsic", name }, name.length, args);
export const conditional = (...args: [condition: Code, a: Code, b: Code]): Code =>
  code({ kind: "conditional" }, 0, args);
export const member = (struct: Code, name: string): Code => code({ kind: "member", name }, name.length - 1, [struct]);
export const indexed = (array: Code, index: Code): Code => code({ kind: "index" }, -2, [array, index]);

export const hostCode = (fill: (...args: string[]) => string, ...args: Code[]): Code =>
  code({ kind: "host", fill }, fill(...args.map(() => "")).length, args);

export function literal(type: "float" | "bool" | "int" | "uint", value: number): Code {
  const size = code({ kind: "literal", type, value: Math.abs(value) }, Number.isInteger(value * 16) ? 4 : 9);
  return value < 0 ? negated(size) : size;
}

/** The number that an expression is, if it is one. */
export function numberOf(value: Code): number | undefined {
  if (value.kind === "literal") return value.value;
  const size = value.kind === "prefix" && value.operator === "-" ? numberOf(value.args[0]) : undefined;
  return size === undefined ? undefined : -size;
}

/** The same value without its leading minus, if it has one. A product's sign can be moved, since rounding is symmetric. */
function withoutMinus(value: Code): Code | undefined {
  if (value.kind === "prefix") return value.operator === "-" ? value.args[0] : undefined;
  if (value.kind !== "infix" || (value.operator !== "*" && value.operator !== "/")) return undefined;
  const first = withoutMinus(value.args[0]);
  return first && infix(value.operator, first, value.args[1]);
}

export const negated = (value: Code): Code =>
  withoutMinus(value) ?? code({ kind: "prefix", operator: "-" }, -1, [value]);

export const not = (value: Code): Code =>
  value.kind === "infix" && value.operator === "=="
    ? infix("!=", value.args[0], value.args[1])
    : code({ kind: "prefix", operator: "!" }, -1, [value]);

/** `a + -b` is written `a - b`, and so on. */
export function infix(operator: Operator, left: Code, right: Code): Code {
  if (operator === "+" || operator === "-") {
    const [first, second] = [withoutMinus(left), withoutMinus(right)];
    if (second) return infix(operator === "+" ? "-" : "+", left, second);
    if (first && operator === "+") return infix("-", right, first);
  }
  return code({ kind: "infix", operator }, -1, [left, right]);
}

export function swizzle(vector: Code, lanes: readonly number[]): Code {
  const size = vector.kind === "local" ? laneCount(vector.local.type as Type) : 0;
  return lanes.length === size && lanes.every((lane, at) => lane === at)
    ? vector
    : code({ kind: "swizzle", lanes }, lanes.length - 1, [vector]);
}

export const cast = (type: CodeType, value: Code): Code => code({ kind: "construct", type }, 4, [value]);

/** A matrix of its columns, or a vector of its parts, where neighbours from one variable become one swizzle. */
export function construct(type: Type, parts: readonly Code[]): Code {
  if (isMatrix(type)) return code({ kind: "construct", type }, 4, parts);
  const joined: Code[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const continues = part.kind === "swizzle" && last?.kind === "swizzle" && last.args[0] === part.args[0];
    if (continues) joined[joined.length - 1] = swizzle(part.args[0], [...last.lanes, ...part.lanes]);
    else joined.push(part);
  }
  return joined.length === 1 ? joined[0] : code({ kind: "construct", type }, 4, joined);
}

/** A constant, with one argument if every lane is the same. `number` writes each. */
export function constant(
  type: Type,
  values: readonly number[],
  number = (value: number): Code => literal("float", value),
): Code {
  if (type === "bool") return literal("bool", values[0]);
  if (type === "float") return number(values[0]);
  return values.every((value) => value === values[0])
    ? cast(type, number(values[0]))
    : construct(type, values.map(number));
}

/** Whether an expression is too short to be worth a variable. */
export const isName = (value: Code): boolean =>
  value.kind === "local" ||
  value.kind === "global" ||
  value.kind === "literal" ||
  (["swizzle", "member", "prefix", "index"].includes(value.kind) && value.args.every(isName));

/** Visits every part of some expressions. */
export function forEachPart(codes: readonly Code[], visit: (part: Code) => void): void {
  for (const each of codes) {
    visit(each);
    forEachPart(each.args, visit);
  }
}

/** The expressions of a statement, and of those inside it. */
export function codesOf(statement: Statement): readonly Code[] {
  if (statement.kind === "for") return statement.body.flatMap(codesOf);
  return statement.kind === "assign" ? [statement.target, statement.value] : statement.value ? [statement.value] : [];
}
