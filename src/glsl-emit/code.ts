import { type NodeType, SIZES } from "../dsl/ir/node.js";

/** How tightly GLSL's operators bind. */
const BINDING = {
  "?": 0,
  "||": 1,
  "&&": 2,
  "==": 3,
  "!=": 3,
  "<": 4,
  "<=": 4,
  ">": 4,
  ">=": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
} as const;
export const PRODUCT = BINDING["*"];
const PREFIX = 7;
const ATOM = 8;

/** A piece of a GLSL expression. */
export interface Code {
  readonly text: string;
  /** How tightly its outermost operator binds. */
  readonly binding: number;
  /** Its two sides, if that operator is binary. */
  readonly parts?: { readonly left: Code; readonly operator: string; readonly right: Code };
}

export const atom = (text: string): Code => ({ text, binding: ATOM });

/** The text, in brackets if it binds less tightly than its place needs. */
export const grouped = (code: Code, least = ATOM): string => (code.binding < least ? `(${code.text})` : code.text);

export const call = (name: string, args: readonly Code[]): Code =>
  atom(`${name}(${args.map((arg) => arg.text).join(", ")})`);

export const prefix = (operator: string, code: Code): Code => ({ text: operator + grouped(code), binding: PREFIX });

export function infix(operator: keyof typeof BINDING, left: Code, right: Code): Code {
  const binding = BINDING[operator];
  if (binding === BINDING["+"] && right.binding === PREFIX)
    return infix(operator === "+" ? "-" : "+", left, atom(right.text.slice(1)));
  return {
    text: `${grouped(left, binding)} ${operator} ${grouped(right, binding + 1)}`,
    binding,
    parts: { left, operator, right },
  };
}

export const ternary = (condition: Code, a: Code, b: Code): Code => ({
  text: `${grouped(condition, 1)} ? ${grouped(a, 1)} : ${grouped(b, 1)}`,
  binding: 0,
});

/** Whether a float32 reads back from this many digits, whether or not a compiler goes through a double. */
function readsBack(value: number, digits: number): boolean {
  const near = Number(value.toPrecision(digits));
  return Math.fround(near * (1 + 2 ** -50)) === value && Math.fround(near * (1 - 2 ** -50)) === value;
}

/** The shortest decimal that reads back as this float32. */
export function shortest(value: number): number {
  let digits = 1;
  while (!readsBack(value, digits)) digits++;
  return Number(value.toPrecision(digits));
}

/** Firefox prints every literal again with 8 digits on its way to the driver, and some floats need 9. */
export const survivesReprinting = (values: readonly number[]): boolean => values.every((value) => readsBack(value, 8));

export function floatLiteral(value: number): Code {
  const size = shortest(Math.abs(value));
  const digits = size >= 1e9 ? size.toExponential() : String(size);
  const code = atom(/[.e]/.test(digits) ? digits.replace("+", "") : `${digits}.0`);
  return value < 0 ? prefix("-", code) : code;
}

/** A vector's constructor, with one argument if they are all the same float. */
export function vector(type: string, parts: readonly Code[]): Code {
  const isSplat = parts.length === SIZES[type as NodeType] && parts.every((part) => part.text === parts[0].text);
  return call(type, isSplat ? [parts[0]] : parts);
}

export function literal(type: NodeType, values: readonly number[]): Code {
  if (type === "bool") return atom(values[0] ? "true" : "false");
  return type === "float" ? floatLiteral(values[0]) : vector(type, values.map(floatLiteral));
}

export const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

export const block = (head: string, lines: readonly string[]): string =>
  [`${head} {`, ...indent(lines), "}"].join("\n");
