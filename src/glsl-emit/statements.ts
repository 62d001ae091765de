import { cached, indices } from "../collections.js";
import { ESCAPED } from "../dsl/ir/body.js";
import { isLiteral, type Labels, type Lowered } from "../dsl/ir/lowered.js";
import { endsOf, type Loop, type Routine, type Subroutine, type Variable } from "../dsl/ir/parts.js";
import { laneCount, type NodeType, numericType, TYPES, type Type } from "../dsl/ir/types.js";
import { bind, interpret, type Meaning } from "../dsl/ir/walk.js";
import type { Precision } from "../dsl/passes/lower.js";
import { wishesFor } from "../dsl/passes/wishes.js";
import { HUGE } from "../dsl/semantics/finite.js";
import { largest, PRODUCTS } from "../dsl/semantics/native-bounds.js";
import { FLUSH, SATURATE, SATURATE_ARGUMENTS, saturationOf, UNWIND, WEIGH_ENDS } from "../dsl/semantics/ranges.js";
import { camelCase } from "../words.js";
import type { Leaves } from "./leaves.js";
import { type Context, comparedBool, fence, magnitude, SPELLINGS, widened } from "./spellings.js";
import {
  type Code,
  type CodeType,
  call,
  cast,
  construct,
  forEachPart,
  indexed,
  infix,
  intrinsic,
  isName,
  type Local,
  literal,
  local,
  member,
  negated,
  type Statement,
  type Struct,
  swizzle,
} from "./syntax.js";
import { type RowAccess, type RowReader, rowsOf } from "./tables.js";

/** What a body needs from the whole shader. */
export interface Shared extends Omit<Context, "armFor"> {
  readonly precision: Precision;
  readonly labels: Labels;
  readonly guards: ReadonlyMap<Lowered, number>;
  readonly hasLoops: boolean;
  readonly leaves: Leaves;
  readonly readRow: RowReader;
  /** The nodes of a body, each after its arguments. */
  nodesOf(body: Routine<Lowered>): readonly Lowered[];
  codeType(type: NodeType): CodeType;
  /** A call of one of the shader's own functions. */
  invoke(routine: Subroutine<Lowered>, args: readonly Code[]): Code;
  /** The struct that a function's results come in, and the names of its members. */
  structOf(routine: Subroutine<Lowered>): readonly [type: Struct, members: readonly string[]];
  /** The name of the function that brings a wide angle into range. */
  unwind(): string;
}

/** A longer expression is split, for the reader and for the browser's limit on nesting. */
const WIDEST = 84;

const COUNTERS = ["i", "j", "k", "l", "m", "n"];

/** Parameters whose names say too little to lend to an argument. */
const VAGUE = /^(?!p$)(.|arg\d+)$/;

const NATIVE_ROLES: Readonly<Record<string, readonly string[]>> = {
  sin: ["angle"],
  cos: ["angle"],
  tan: ["angle"],
  mix: ["", "", "share"],
};

/** What a node calls each of its arguments, where that would do as a name for it. */
function rolesIn(node: Lowered): readonly string[] {
  if (node.kind === "call")
    return node.data.params.map(({ data }) => (VAGUE.test((data as Variable).name) ? "" : (data as Variable).name));
  if (node.kind === "native") return NATIVE_ROLES[node.data.name] ?? [];
  return node.kind === "construct" && new Set(node.args).size === laneCount(node.type)
    ? [..."xyzw".slice(0, node.args.length)]
    : [];
}

/** The operands whose code a node's own code holds. */
function operandsOf(node: Lowered): readonly Lowered[] {
  const { args } = node;
  const compared = comparedBool(node);
  if (compared) return [args[0], args[compared[0]]];
  return node.kind === "construct" && args.every((arg) => arg === args[0] && arg.type === "float") ? [args[0]] : args;
}

/** The loop that a body belongs to. */
interface Turn {
  readonly index: Lowered;
  readonly access: RowAccess;
}

/** Writes the statements of one function or loop. */
export class BodyWriter {
  readonly statements: Statement[] = [];
  /** How often the code of each node would be written. A swizzle is too short to name, so it passes its uses on. */
  private readonly uses = new Map<Lowered, number>();
  /** What each node is called where it is used. */
  private readonly roles = new Map<Lowered, string>();
  private readonly rows: ReturnType<typeof rowsOf>;
  private readonly rowsRead = new Map<readonly Lowered[], Code>();
  private readonly ends: ReadonlySet<Lowered>;
  private readonly context: Context;
  private readonly heldArguments = new Map<Lowered, Map<number, Code>>();
  /** The state of this loop, once the turn is past its exit and may change that. */
  private changeable: readonly Lowered[] = [];

  constructor(
    private readonly shared: Shared,
    private readonly body: Routine<Lowered>,
    private readonly known: Map<Lowered, Code>,
    private readonly turn?: Turn,
  ) {
    const nodes = shared.nodesOf(body);
    const use = (node: Lowered, times: number): unknown => this.uses.set(node, (this.uses.get(node) ?? 0) + times);
    for (const end of endsOf(body)) use(end, 1);
    for (const node of nodes.toReversed()) {
      const times = this.uses.get(node) ?? 0;
      if (times > 0) for (const arg of operandsOf(node)) use(arg, node.kind === "swizzle" ? times : 1);
      for (const [at, role] of rolesIn(node).entries()) if (role) this.roles.set(node.args[at], role);
    }
    this.rows = rowsOf(nodes);
    this.ends = new Set(endsOf(body));
    this.context = { ...shared, armFor: (node, code) => this.armFor(node, code) };
  }

  /** Writes the statements that some of the body's ends need, and gives an expression for each. */
  write(ends: readonly Lowered[]): Code[] {
    return interpret(ends, this.known, {
      value: (node, args) => this.spell(node, this.fitted(node, args)),
      call: (node, args) => this.call(node, this.fitted(node, args)),
      loop: (node, args) => this.loop(node, args),
      after: (node, code) => this.settled(node, code),
    });
  }

  private localFor(node: Lowered, wish?: string): Local {
    const { labels, codeType } = this.shared;
    const [role, own] = [this.roles.get(node) ?? [], wishesFor(node, labels)];
    const wishes = wish ? [wish] : this.isNamed(node) ? own : labels.has(node) ? [own, role] : [role, own];
    return { type: codeType(node.type), wishes: wishes.flat() };
  }

  private isNamed(node: Lowered): boolean {
    const label = this.shared.labels.get(node);
    return label !== undefined && !label.isHint;
  }

  private declare(node: Lowered, value: Code | undefined, wish?: string): Code {
    const variable = this.localFor(node, wish);
    this.statements.push({ kind: "declare", local: variable, value });
    return local(variable);
  }

  /** The part of the state whose next value a node is, if the turn goes on to use that and nothing else reads the old one. */
  private replacedBy(node: Lowered): Code | undefined {
    const old = this.changeable[this.body.results.indexOf(node)];
    const { args } = node.kind === "result" && node.args[0].kind === "call" ? node.args[0] : node;
    const isLastUse = args.includes(old) && this.uses.get(old) === 1;
    return isLastUse && (this.uses.get(node) ?? 0) > 1 ? this.known.get(old) : undefined;
  }

  /** A value, in a variable if it is used twice or has a name. */
  private settled(node: Lowered, code: Code): Code {
    if (this.shared.leaves.isPlain(node) || isName(code) || node.kind === "swizzle") return code;
    const state = this.replacedBy(node);
    if (state) {
      this.statements.push({ kind: "assign", target: state, value: code });
      return state;
    }
    const isNamed = this.isNamed(node) && !this.ends.has(node);
    return (this.uses.get(node) ?? 0) > 1 || isNamed ? this.declare(node, code) : code;
  }

  /** The arguments of a node, with the longest in variables until the rest fit on a line. */
  private fitted(node: Lowered, given: readonly Code[]): Code[] {
    const args = [...given];
    while (args.reduce((sum, arg) => sum + arg.width + 2, 0) > WIDEST) {
      const [widest] = indices(args.length)
        .filter((at) => !isName(args[at]) && !isLiteral(node.args[at]) && operandsOf(node).includes(node.args[at]))
        .sort((a, b) => args[b].width - args[a].width);
      if (widest === undefined || args[widest].width < WIDEST / 4) break;
      const variable = this.declare(node.args[widest], args[widest]);
      for (const [at, arg] of node.args.entries()) if (arg === node.args[widest]) args[at] = variable;
    }
    return args;
  }

  /**
   * A `?:` whose arms have work to do becomes a branch, and SwiftShader's time to compile a loop doubles with each
   * branch in a chain. So in a shader with loops, an arm is a variable or a literal.
   */
  private armFor(node: Lowered, code: Code): Code {
    const { hasLoops, leaves } = this.shared;
    return !hasLoops || leaves.isPlain(node) || code.kind === "local" || code.kind === "global"
      ? code
      : this.declare(node, code);
  }

  private spell(node: Parameters<Meaning<Lowered, Code>["value"]>[0], args: Code[]): Code {
    const { guards, leaves } = this.shared;
    switch (node.kind) {
      case "construct":
        return operandsOf(node).length < args.length
          ? cast(node.type as Type, args[0])
          : construct(node.type as Type, args);
      case "swizzle": {
        const { rows, columns } = TYPES[node.args[0].type];
        const vector = columns > 1 ? indexed(args[0], literal("int", Math.floor(node.data[0] / rows))) : args[0];
        const lanes = node.data.map((lane) => lane % rows);
        return columns > 1 && lanes.join() === indices(rows).join() ? vector : swizzle(vector, lanes);
      }
      case "primitive":
        return this.guarded(node, SPELLINGS[node.data](args, node, this.context), guards.get(node) ?? 0);
      case "native":
        return this.native(node, args, guards.get(node) ?? 0);
      case "lookup":
        return this.lookup(node, args[0]);
      case "variable":
        throw new Error(ESCAPED);
      case "constant":
      case "input":
      case "param":
      case "texel":
      case "textureSize": {
        const [code, isRaw] = leaves.write(node, args);
        return isRaw ? this.guarded(node, code, SATURATE | FLUSH) : code;
      }
    }
  }

  private heldWithin({ type }: Lowered, code: Code, limit: number): Code {
    if (limit === HUGE) return call(this.shared.use("saturate", type), [code]);
    const size = magnitude(limit, this.shared);
    const isSpread = this.shared.language.isStrict && type !== "float";
    return intrinsic("clamp", [
      code,
      ...[negated(size), size].map((end) => (isSpread ? cast(type as Type, end) : end)),
    ]);
  }

  /** One that is used several times is held once. */
  private heldArgument(node: Lowered, code: Code, limit: number): Code {
    return cached(
      cached(this.heldArguments, node, () => new Map()),
      limit,
      () => {
        const held = this.heldWithin(node, code, limit);
        return (this.uses.get(node) ?? 0) > 1 ? this.declare(node, held, "held") : held;
      },
    );
  }

  private guarded(node: Lowered, code: Code, guards: number): Code {
    const held = guards & SATURATE ? this.heldWithin(node, code, saturationOf(node)) : code;
    return guards & FLUSH ? call(this.shared.use("flush", node.type), [held]) : held;
  }

  private native(node: Lowered<"native">, given: readonly Code[], guards: number): Code {
    const { name } = node.data;
    const args = given.map((arg, at) => {
      if (guards & UNWIND) return this.unwound(node.args[at], arg);
      const isHeld = guards & SATURATE_ARGUMENTS && largest(node.args[at].bounds) > PRODUCTS[name].limit;
      return isHeld ? this.heldArgument(node.args[at], arg, PRODUCTS[name].limit) : arg;
    });
    const { language, use } = this.shared;
    const wide = widened(name, node, args, this.shared);
    const own = name === "mod" && language.isStrict ? call(use(name, node.type), wide) : intrinsic(name, wide);
    if (!(guards & WEIGH_ENDS)) return this.guarded(node, own, guards);
    const share = isName(args[2]) ? args[2] : this.declare(node.args[2], args[2], "share");
    return infix("+", infix("*", args[0], infix("-", literal("float", 1), share)), infix("*", args[1], share));
  }

  private unwound(node: Lowered, angle: Code): Code {
    const name = this.shared.unwind();
    if (node.type === "float") return call(name, [angle]);
    const angles = isName(angle) ? angle : this.declare(node, angle, "angles");
    return construct(
      node.type as Type,
      indices(laneCount(node.type)).map((lane) => call(name, [swizzle(angles, [lane])])),
    );
  }

  private lookup(node: Lowered<"lookup">, index: Code): Code {
    const row = this.rows.get(node) as Lowered<"lookup">[];
    const read = cached(this.rowsRead, row, () => {
      const access = node.args[0] === this.turn?.index ? this.turn.access : { index, whole: cast("int", index) };
      const value = this.shared.readRow(
        row.map(({ data }) => data),
        access,
      );
      if (row.length === 1) return value;
      const variable: Local = { type: numericType(row.length), wishes: ["row", "restOfRow"] };
      this.statements.push({ kind: "declare", local: variable, value });
      return local(variable);
    });
    return row.length === 1 ? read : swizzle(read, [row.indexOf(node)]);
  }

  private call({ data: routine }: Lowered<"call">, args: readonly Code[]): Code[] {
    const { invoke, language, structOf } = this.shared;
    if (!routine.outputs) return [invoke(routine, args)];
    if (language.isStrict) {
      const [type, members] = structOf(routine);
      const results: Local = { type, wishes: [routine.noun ?? "results"] };
      this.statements.push({ kind: "declare", local: results, value: invoke(routine, args) });
      return members.map((name) => member(local(results), name));
    }
    const outputs = routine.outputs.map((output, at) => this.declare(routine.results[at], undefined, output));
    this.statements.push({ kind: "perform", value: invoke(routine, [...args, ...outputs]) });
    return outputs;
  }

  private loop(node: Lowered<"loop">, args: readonly Code[]): Code[] {
    const { data: loop } = node;
    const size = loop.results.length;
    const captured = args.slice(size).map((arg, at) => (isName(arg) ? arg : this.declare(node.args[size + at], arg)));
    const state = args.slice(0, size).map((arg, at) => {
      // An inner loop can carry on with the state of the outer one, if nothing else reads that.
      const isHandedOn = this.changeable.includes(node.args[at]) && this.uses.get(node.args[at]) === 1;
      return isHandedOn ? arg : this.declare(loop.params[at], arg, (loop.params[at].data as Variable).name);
    });
    const isExact = this.shared.precision === "exact";
    const counter: Local = { type: isExact ? "int" : "float", wishes: COUNTERS };
    // A fence stops the driver from counting in floats of its own, and regrouping those.
    const index = isExact ? fence(cast("float", local(counter)), this.shared) : local(counter);
    const access = { index, whole: isExact ? local(counter) : cast("int", index), beforeLoop: this.statements };
    const known = bind([...loop.params, loop.index], [...state, ...captured, index]);
    const turn = new BodyWriter(this.shared, loop, known, { index: loop.index, access });
    this.statements.push({ kind: "for", counter, count: loop.count, body: turn.writeTurn(loop, state, node.args) });
    return state;
  }

  private writeTurn(loop: Loop<Lowered>, state: readonly Code[], initial: readonly Lowered[]): Statement[] {
    const { index, until, params, results, isRefining } = loop;
    const { statements, known } = this;
    const counted = known.get(index) as Code;
    const lookups = [...this.rows.keys()].filter(({ args }) => args[0] === index).length;
    if (!isName(counted) && (this.uses.get(index) ?? 0) - lookups > 1)
      known.set(index, this.declare(index, counted, "turn"));
    const exit: Statement[] = until ? [{ kind: "break", value: this.write([until])[0] }] : [];
    // A software driver runs the whole of the turn in which it leaves, so a loop that sets a flag when it is done leaves at the end.
    const flag = initial[params.slice(0, results.length).indexOf(until as Lowered)] as Lowered | undefined;
    const startsDown = isRefining || (flag?.kind === "constant" && flag.data[0] === 0);
    if (!startsDown) statements.push(...exit);
    this.changeable = params.slice(0, results.length);
    // The state changes all at once, so a value that reads an earlier part is worked out before that part is set.
    const written = this.write(results);
    const places = new Map(state.map((code, at) => [code.kind === "local" && code !== written[at] && code.local, at]));
    const next = written.map((code, at) => {
      let isStale = false;
      forEachPart([code], (part) => {
        isStale ||= part.kind === "local" && (places.get(part.local) ?? at) < at;
      });
      return isStale
        ? this.declare(results[at], code, camelCase("next", (state[at] as Code & { local: Local }).local.wishes[0]))
        : code;
    });
    for (const [at, value] of next.entries())
      if (value !== state[at]) statements.push({ kind: "assign", target: state[at], value });
    return isRefining || flag ? [...statements, ...exit] : statements;
  }
}
