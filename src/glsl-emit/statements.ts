import { type Loop, type Node, type NodeType, numericType, type Routine } from "../dsl/ir/node.js";
import { bind, fold, postOrder } from "../dsl/ir/walk.js";
import { boundsOfNode } from "../dsl/semantics/bounds.js";
import { largest, PRODUCTS } from "../dsl/semantics/native-bounds.js";
import { FLUSH, SATURATE, SATURATE_ARGUMENTS, saturationOf, UNWIND, WEIGH_ENDS } from "../dsl/semantics/ranges.js";
import { atom, type Code, call, floatLiteral, grouped, indent, infix, survivesReprinting, vector } from "./code.js";
import type { Names } from "./names.js";
import { type Context, NOUNS, SPELLINGS, widened } from "./spellings.js";
import type { RowReader } from "./tables.js";

/** What a body needs from the whole shader. */
export interface Scope extends Omit<Context, "armFor"> {
  /** Whether the whole shader is exact. */
  readonly exact: boolean;
  readonly labels: ReadonlyMap<Node, string>;
  readonly guards: ReadonlyMap<Node, number>;
  readonly hasLoops: boolean;
  typeName(type: NodeType): string;
  functionName(routine: Routine): string;
  /** A constant, an input, a param or part of a texture, and whether it holds a value from outside that needs taming. */
  outside(node: Node, args: readonly Code[]): [Code, isRaw: boolean];
  readonly readRow: RowReader;
  /** Has the shader include a helper, and gives its name. */
  use(name: string): string;
}

/** Longer expressions are split, for the reader and for the browser's limit on nesting. */
const LONGEST = 72;

const isName = (code: Code): boolean => /^-?[\w.]+$/.test(code.text);

/** How often the text of each node would be written. A swizzle is too short to name, so it passes its uses on. */
function countUses(results: readonly Node[], bound: ReadonlyMap<Node, Code>): Map<Node, number> {
  const uses = new Map<Node, number>();
  const use = (node: Node, times: number): unknown => uses.set(node, (uses.get(node) ?? 0) + times);
  for (const result of results) use(result, 1);
  for (const node of postOrder(results, (each) => bound.has(each)).reverse()) {
    if (bound.has(node)) continue;
    const isSplat = node.kind === "construct" && node.args.every((arg) => arg === node.args[0] && arg.type === "float");
    for (const arg of isSplat ? [node.args[0]] : node.args)
      use(arg, node.kind === "swizzle" ? (uses.get(node) as number) : 1);
  }
  return uses;
}

const heldWithin = (code: Code, limit: number): Code =>
  call("clamp", [code, floatLiteral(-limit), floatLiteral(limit)]);

function assignment(target: Code, { text, parts }: Code): string {
  const isInPlace = parts?.left === target && "+-*/".includes(parts.operator);
  return isInPlace ? `${target.text} ${parts.operator}= ${parts.right.text};` : `${target.text} = ${text};`;
}

function nounFor(node: Node): string {
  if (node.kind === "constant") return "constant";
  if (node.kind === "call") return `${node.data.name}Value`;
  if (node.kind === "input") return node.data === "pixel" ? "fragCoord" : node.data;
  if (node.kind === "texel" || node.kind === "textureSize") return node.kind === "texel" ? "texel" : `${node.data}Size`;
  if (node.kind === "param") return `${node.data.name}Value`;
  const operation = node.kind === "native" ? node.data.name : node.kind === "primitive" ? node.data : "";
  return NOUNS[operation] ?? (node.type === "bool" ? "test" : "value");
}

/** Writes the statements that `results` need into `lines`, and returns an expression for each. */
export function writeStatements(
  results: readonly Node[],
  bound: Map<Node, Code>,
  names: Names,
  scope: Scope,
  lines: string[],
): Code[] {
  const uses = countUses(results, bound);
  const ends = new Set(results);
  const loopStates = new Map<Node, Code[]>();
  const context: Context = { ...scope, armFor };

  const isLiteral = (node: Node): boolean =>
    node.kind === "constant" && (!scope.isExact(node) || survivesReprinting(node.data));

  function declare(node: Node, code: Code, wish = scope.labels.get(node) ?? nounFor(node), into = lines): Code {
    const name = names.claim(wish);
    into.push(`${scope.typeName(node.type)} ${name} = ${code.text};`);
    return atom(name);
  }

  function guarded(node: Node, code: Code, guards: number): Code {
    const held = guards & SATURATE ? heldWithin(code, saturationOf(node)) : code;
    if (!(guards & FLUSH)) return held;
    const name = declare(node, held);
    lines.push(`${name.text} = ${scope.use("flush")}(${name.text});`);
    return name;
  }

  function guardedArguments(node: Node<"native">, args: readonly Code[], guards: number): readonly Code[] {
    if (guards & UNWIND) return [scope.helper("unwind", node, args)];
    if (!(guards & SATURATE_ARGUMENTS)) return args;
    const { limit } = PRODUCTS[node.data.name];
    return args.map((arg, at) => (largest(boundsOfNode(node.args[at])) > limit ? heldWithin(arg, limit) : arg));
  }

  function nativeCall(node: Node<"native">, given: readonly Code[], guards: number): Code {
    const [{ name }, args] = [node.data, guardedArguments(node, given, guards)];
    if (!(guards & WEIGH_ENDS)) return guarded(node, call(name, widened(name, node, args)), guards);
    const share = isName(args[2]) ? args[2] : declare(node.args[2], args[2], "share");
    return infix("+", infix("*", args[0], infix("-", atom("1.0"), share)), infix("*", args[1], share));
  }

  function writeLoop(node: Node, loop: Loop, args: readonly Code[]): Code[] {
    const size = loop.results.length;
    const values = args.map((arg, at) => {
      if (at < size) return declare(loop.params[at], arg, loop.params[at].data as string);
      return isName(arg) ? arg : declare(node.args[at], arg);
    });
    const state = values.slice(0, size);
    const body: string[] = [];
    const counter = names.claim(scope.exact ? "turn" : "i");
    const index = scope.exact
      ? declare(loop.index, scope.fence(call("float", [atom(counter)])), "i", body)
      : atom(counter);
    const known = bind([...loop.params, loop.index], [...values, index]);
    for (let first = 0; first < loop.columns.length; first += 4) {
      const columns = loop.columns.slice(first, first + 4);
      const row = names.claim("row");
      const read = scope.readRow(
        columns.map((column) => column.values),
        scope.exact ? counter : `int(${counter})`,
        lines,
      );
      body.push(`${numericType(columns.length)} ${row} = ${read};`);
      for (const [lane, { variable }] of columns.entries())
        known.set(variable, atom(columns.length > 1 ? `${row}.${"xyzw"[lane]}` : row));
    }
    const next = writeStatements(loop.results, known, names, scope, body);
    // The state changes all at once, so a value that reads an earlier part is worked out before that part is set.
    const order = new Map(state.map(({ text }, at) => [text, at]));
    const settled = next.map((code, at) => {
      const isStale = code.text.split(/\W+/).some((word) => (order.get(word) ?? at) < at);
      return isStale ? declare(loop.results[at], code, `${state[at].text}Next`, body) : code;
    });
    for (const [at, code] of settled.entries()) if (code !== state[at]) body.push(assignment(state[at], code));
    const [start, end] = scope.exact
      ? [`int ${counter} = 0`, loop.count]
      : [`float ${counter} = 0.0`, `${loop.count}.0`];
    lines.push(`for (${start}; ${counter} < ${end}; ${counter}++) {`);
    for (const line of indent(body)) lines.push(line);
    lines.push("}");
    return state;
  }

  /**
   * A `?:` whose arms have work to do becomes a branch, and SwiftShader's time to compile a loop doubles with each
   * branch in a chain. So in a shader with loops, an arm is a variable or a literal.
   */
  function armFor(node: Node, code: Code): Code {
    return !scope.hasLoops || isLiteral(node) || /^\w+$/.test(code.text) ? code : declare(node, code);
  }

  function spell(node: Node, args: Code[]): Code {
    switch (node.kind) {
      case "construct":
        return vector(node.type, args);
      case "swizzle":
        return atom(`${grouped(args[0])}.${node.data.map((lane) => "xyzw"[lane]).join("")}`);
      case "primitive":
        return guarded(node, SPELLINGS[node.data](args, node, context), scope.guards.get(node) ?? 0);
      case "native":
        return nativeCall(node, args, scope.guards.get(node) ?? 0);
      case "call":
        return call(scope.functionName(node.data), args);
      case "loop":
        loopStates.set(node, writeLoop(node, node.data, args));
        return atom("loop");
      case "result":
        return (loopStates.get(node.args[0]) as Code[])[node.data];
      default: {
        const [code, isRaw] = scope.outside(node, args);
        return isRaw ? guarded(node, code, SATURATE | FLUSH) : code;
      }
    }
  }

  function visit(node: Node, args: Code[]): Code {
    const code = spell(node, args);
    if (isLiteral(node) || isName(code)) return code;
    const isShared = (uses.get(node) as number) > 1 && node.kind !== "swizzle";
    const isWorthAName = !ends.has(node) && (scope.labels.has(node) || code.text.length > LONGEST);
    return isShared || isWorthAName ? declare(node, code) : code;
  }

  return fold(results, visit, bound);
}
