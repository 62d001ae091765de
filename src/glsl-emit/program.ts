import { isVector, type Node, type NodeType, type Routine, SIZES } from "../dsl/ir/node.js";
import { bind, postOrder } from "../dsl/ir/walk.js";
import { findExactParts } from "../dsl/passes/exact-parts.js";
import { findGuards } from "../dsl/passes/guards.js";
import { lower, type Precision } from "../dsl/passes/lower.js";
import { findOverflows } from "../dsl/passes/overflows.js";
import { type Needs, survey } from "../dsl/passes/survey.js";
import { Bindings } from "./bindings.js";
import {
  atom,
  block,
  type Code,
  call,
  floatLiteral,
  grouped,
  infix,
  literal,
  PRODUCT,
  survivesReprinting,
  vector,
} from "./code.js";
import { vectorHelper, ZERO_UNIFORM } from "./helpers.js";
import type { Host } from "./host.js";
import { Names } from "./names.js";
import { type Scope, writeStatements } from "./statements.js";
import { type RowReader, rowsInText } from "./tables.js";
import type { Uniform } from "./uniform.js";

/** How a program is to be written. */
export interface Settings {
  readonly precision: Precision;
  /** Values for the params in place of their defaults. */
  readonly params?: (needs: Needs) => ReadonlyMap<string, readonly number[]>;
  /** Params are constants rather than uniforms. */
  readonly areConstants?: boolean;
  /** Reads rows of data from somewhere other than the shader's own text. */
  readonly readRow?: RowReader;
}

/** A program in pieces, for a target to put together. */
export interface Program {
  readonly needs: Needs;
  readonly uniforms: readonly Uniform[];
  /** In the order in which the host was told of them: the main one first. */
  readonly textures: readonly string[];
  /** Constants, helpers and functions, a paragraph each. */
  readonly definitions: readonly string[];
  readonly statements: readonly string[];
  /** An expression for each root. All but the first can be multiplied as they stand. */
  readonly results: readonly string[];
}

/** Every function that the roots call, each after those that it calls, and whether any of it loops. */
function routinesOf(roots: readonly Node[]): { called: Routine[]; hasLoops: boolean } {
  const seen = new Set<Routine>();
  const order: Routine[] = [];
  function search(results: readonly Node[], params: ReadonlySet<Node>): void {
    for (const node of postOrder(results, (each) => params.has(each))) {
      if ((node.kind !== "call" && node.kind !== "loop") || params.has(node) || seen.has(node.data)) continue;
      seen.add(node.data);
      search(node.data.results, new Set(node.data.params));
      if (node.kind === "call") order.push(node.data);
    }
  }
  search(roots, new Set());
  return { called: order, hasLoops: seen.size > order.length };
}

/** Writes the GLSL that computes some expressions. */
export function writeProgram(sources: readonly Node[], host: Host, settings: Settings): Program {
  const { dialect } = host;
  const exact = settings.precision === "exact";
  const needs = survey(sources);
  const { areConstants = false } = settings;
  const given = { ...host, hasCoarseClock: "time" in host.inputs };
  const exactParts = dialect.hasIntegers && !exact ? findExactParts(sources) : undefined;
  const { roots, labels, exactNodes } = lower(sources, settings.precision, given, exactParts);
  const isExact = (node: Node): boolean => exact || exactNodes.has(node);
  const hasFences = exact || [...exactNodes].some(({ kind }) => kind === "primitive");

  const globals = new Names(host);
  const bindings = new Bindings(host, needs, globals, settings.params?.(needs), areConstants);
  const { called, hasLoops } = routinesOf(roots);
  const functions = new Map(called.map((routine) => [routine, globals.global(routine.name)]));
  const helpers = new Set<string>();
  const vectorForms = new Set<string>();
  const tables: string[] = [];

  function use(name: string): string {
    helpers.add(name);
    for (const [, needed] of dialect.helpers[name].matchAll(/iso_(\w+)\(/g)) if (!helpers.has(needed)) use(needed);
    return `iso_${name}`;
  }

  const fence = (code: Code): Code => call(use("f"), [code]);
  const roundedDown = (code: Code): Code => call("floor", [code]);

  /** Firefox gives every component of a fenced constant vector the first one's bits, so only floats are fenced. */
  function fencedLanes(type: NodeType, lanes: readonly Code[], needsFence: (lane: number) => boolean): Code {
    const parts = lanes.map((lane, at) => (needsFence(at) ? fence(lane) : lane));
    return type === "float" ? parts[0] : vector(type, parts);
  }

  /** Inside a fence a literal is folded to its bits, which no translator rounds. */
  const wholeLiteral = ({ type, data }: Node<"constant">): Code =>
    fencedLanes(type, data.map(floatLiteral), (at) => !survivesReprinting([data[at]]));

  /** Hidden from the translator, a `const` keeps its digits, and makes no constant vector for a later fence. */
  function hiddenConstant({ type }: Node, name: Code): Code {
    if (type === "bool") return infix(">", fence(call("float", [name])), atom("0.5"));
    const lanes =
      type === "float" ? [name] : [..."xyzw".slice(0, SIZES[type])].map((lane) => atom(`${name.text}.${lane}`));
    return fencedLanes(type, lanes, () => true);
  }

  function outside(node: Node, [at]: readonly Code[]): [Code, isRaw: boolean] {
    const isNumber = exact && node.type !== "bool";
    switch (node.kind) {
      case "input": {
        const code = bindings.input(node.data);
        if (node.data === "pixel") return [exact ? fence(infix("+", roundedDown(code), atom("0.5"))) : code, false];
        return [code, isNumber && node.data !== "resolution"];
      }
      case "param": {
        const code = bindings.param(node.data.name);
        if (!areConstants) return [code, isNumber];
        const isHidden = hasFences || (isExact(node) && !survivesReprinting(bindings.numbersOf(node.data)));
        return [isHidden ? hiddenConstant(node, code) : code, false];
      }
      case "textureSize":
        return [bindings.textureSize(node.data), false];
      case "texel": {
        const [stored, isPremultiplied] = bindings.texel(node, at);
        const bytes = infix("*", isPremultiplied ? call(use("straight"), [stored]) : stored, atom("255.0"));
        return [isExact(node) ? roundedDown(infix("+", bytes, atom("0.5"))) : bytes, false];
      }
      default: {
        const constant = node as Node<"constant">;
        const { type, data } = constant;
        if (type === "word") return [dialect.word(data[0]), false];
        return [isExact(node) && !survivesReprinting(data) ? wholeLiteral(constant) : literal(type, data), false];
      }
    }
  }

  const scope: Scope = {
    exact,
    isExact,
    labels,
    hasLoops,
    guards: exact ? findGuards(roots) : findOverflows(roots, (param) => bindings.numbersOf(param)),
    use,
    fence,
    outside,
    readRow: settings.readRow ?? rowsInText(dialect, tables, hasFences),
    typeName: (type: NodeType) => (type === "word" ? dialect.wordType : type),
    functionName: (routine) => functions.get(routine) as string,
    helper(name, node, args) {
      if (!isVector(node.type)) return call(use(name), args);
      vectorForms.add(vectorHelper(use(name), node.type, args.length));
      return call(`iso_${name}${SIZES[node.type]}`, args);
    },
  };

  function writeFunction({ params, results }: Routine, name: string): string {
    const locals = globals.inner();
    const args = params.map((param) => atom(locals.claim(param.data as string)));
    const lines: string[] = [];
    const [result] = writeStatements(results, bind(params, args), locals, scope, lines);
    const declared = params.map((param, at) => `${param.type} ${args[at].text}`);
    return block(`${results[0].type} ${name}(${declared.join(", ")})`, [...lines, `return ${result.text};`]);
  }

  const bodies = [...functions].map(([routine, name]) => writeFunction(routine, name));
  const statements: string[] = [];
  const results = writeStatements(roots, new Map(), globals.inner(), scope, statements).map((code, at) =>
    at === 0 ? code.text : grouped(code, PRODUCT),
  );
  if (helpers.has("f")) bindings.declare({ name: ZERO_UNIFORM, type: "int", default: 0, holds: "zero" });
  const helperTexts = Object.keys(dialect.helpers)
    .filter((name) => helpers.has(name))
    .map((name) => dialect.helpers[name]);
  const definitions = [
    [...bindings.constantLines].join("\n"),
    ...tables,
    ...helperTexts,
    [...vectorForms].join("\n"),
    ...bodies,
  ].filter(Boolean);
  return { needs, uniforms: bindings.uniforms, textures: bindings.textures, definitions, statements, results };
}
