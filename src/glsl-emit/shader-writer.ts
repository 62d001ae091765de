import { cached, indices, once } from "../collections.js";
import { unwind } from "../dsl/builtins/trigonometry.js";
import { DEFINITION } from "../dsl/expression/fn.js";
import { bodiesOf, type Lowered, type Program } from "../dsl/ir/lowered.js";
import type { Node } from "../dsl/ir/node.js";
import type { Heading, InputName, Role, Routine, Subroutine, Variable } from "../dsl/ir/parts.js";
import { numericType, TYPES, type Type } from "../dsl/ir/types.js";
import { bind, ownNodes } from "../dsl/ir/walk.js";
import { findGuards } from "../dsl/passes/guards.js";
import { lower } from "../dsl/passes/lower.js";
import { findOverflows } from "../dsl/passes/overflows.js";
import { type Needs, survey } from "../dsl/passes/survey.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { camelCase } from "../words.js";
import { arrange, type Settings } from "./arrange.js";
import { Bindings } from "./bindings.js";
import { numberReader, rowsInImage, toDataImage } from "./data-texture.js";
import type { Host } from "./host.js";
import { Leaves } from "./leaves.js";
import { block } from "./lines.js";
import { Names } from "./names.js";
import { FACTOR, printerFor } from "./printer.js";
import { fence } from "./spellings.js";
import { BodyWriter, type Shared } from "./statements.js";
import {
  type Code,
  call,
  construct,
  indexed,
  type Local,
  literal,
  local,
  type Procedure,
  type Statement,
  type Struct,
} from "./syntax.js";
import { countRows, type Row, type RowReader, TextTables, tablesOf } from "./tables.js";
import type { DataTexture, Layout, Uniform } from "./uniform.js";
import { Helpers } from "./used-helpers.js";
import { printProcedure, settleVariables } from "./variables.js";

/** What a shader declares outside its entry. */
export interface Declarations {
  readonly needs: Needs;
  readonly uniforms: readonly Uniform[];
  /** Set if the host lays them out. */
  readonly layout?: Layout;
  /** In the order in which the host was told of them: the main one first. */
  readonly textures: readonly string[];
  readonly data?: DataTexture;
  /** The inputs that it reads. */
  readonly inputs: ReadonlySet<InputName>;
  /** Constants, helpers and functions, a paragraph each. */
  readonly definitions: readonly string[];
}

/** The user's own functions have the first choice of names. */
const RANKS: Readonly<Record<Role, number>> = { named: 0, function: 1, shape: 2, field: 2, primitive: 2 };

/** Where a shape's name is taken, as by a param. */
const secondWish = ({ name, role }: Heading): string =>
  role === "named" ? `${name}Shape` : role === "function" ? name : camelCase("sd", name);

const tooMuchData = (rows: number): Error =>
  new RangeError(
    `A shader's text holds at most ${LIMITS.exportedRows} rows of data, as drivers fail on more, and this has ${rows}. They can go in a texture: pass onData to toGLSL(), or use compile(), which returns it as data.`,
  );

/** An argument from a caller's own code, as exact arithmetic needs it. */
function admitted(param: Local, { use }: Shared, statements: Statement[]): Code {
  const { scalar, rows, columns } = TYPES[param.type as Type];
  if (scalar !== "float") return local(param);
  const parts = columns > 1 ? indices(columns).map((at) => indexed(local(param), literal("int", at))) : [local(param)];
  const value = construct(
    param.type as Type,
    parts.map((part) => call(use("argument", numericType(rows)), [part])),
  );
  const held = { ...param };
  statements.push({ kind: "declare", local: held, value });
  return local(held);
}

/** Writes one program for one host. */
export class ShaderWriter {
  readonly program: Program;
  readonly globals: Names;
  private readonly bindings: Bindings;
  private readonly helpers: Helpers;
  private readonly tables: TextTables;
  private readonly shared: Shared;
  private readonly functions = new Map<Subroutine<Lowered>, string>();
  private readonly procedures: string[] = [];
  /** The textures that each function is handed, by its name. */
  private readonly passed = new Map<string, readonly string[]>();
  private readonly structs = new Map<string, ReturnType<Shared["structOf"]>>();
  private data?: DataTexture;

  constructor(
    sources: readonly Node[],
    private readonly needs: Needs,
    private readonly host: Host,
    settings: Settings,
    params?: readonly Node[],
  ) {
    const { dialect, prefix = "" } = host;
    const { precision, areConstants = false } = settings;
    this.globals = new Names(host);
    const bindings = new Bindings(host, needs, this.globals, settings.params?.(needs), areConstants);
    const program = arrange(sources, host, settings, (texture) => bindings.isLocal(texture), params);
    const bodies = bodiesOf(program.roots);
    const isExact = precision === "exact";
    const hasFences = isExact || [...program.exactNodes].some(({ kind }) => kind === "primitive");
    this.helpers = new Helpers(dialect, prefix, (name) => bindings.declareZero(name));
    const tables = settings.readRow ? [] : tablesOf(program);
    this.tables = new TextTables(tables, dialect, this.globals, hasFences);
    [this.program, this.bindings] = [program, bindings];
    const isLong = countRows(tables) > LIMITS.exportedRows;
    if (isLong && !settings.allowsData) throw tooMuchData(countRows(tables));
    const context = {
      language: dialect.language,
      use: this.helpers.use,
      isExact: (node: Lowered) => isExact || program.exactNodes.has(node),
    };
    this.shared = {
      ...context,
      precision,
      labels: program.labels,
      guards: isExact ? findGuards(program) : findOverflows(program, (param) => bindings.numbersOf(param)),
      hasLoops: !dialect.language.isStrict && [...bodies.keys()].some((body) => "count" in body),
      leaves: new Leaves(context, dialect, bindings, { isExact, hasFences }),
      readRow: settings.readRow ?? (isLong ? this.storeInTexture(tables, hasFences) : this.tables.read),
      nodesOf: (body) => bodies.get(body) ?? ownNodes(body),
      codeType: (type) => (type === "word" ? dialect.wordType : type),
      invoke: (routine, args) => this.invoke(this.functions.get(routine) as string, args),
      structOf: (routine) => this.structOf(this.functions.get(routine) as string, routine.outputs),
      unwind: once(() => this.writeUnwind()),
    };
  }

  private storeInTexture(tables: readonly Row[], hasFences: boolean): RowReader {
    const { bindings, globals, host } = this;
    const stored = toDataImage(tables.flat());
    const texture = bindings.addData(stored.image);
    const name = globals.global("dataAt");
    this.define(() =>
      numberReader(
        name,
        host.dialect,
        (at) => bindings.texel(texture, at)[0],
        (value) => (hasFences ? fence(value, this.helpers) : value),
      ),
    );
    this.data = { name: bindings.samplerName(texture), texture, image: stored.image };
    return rowsInImage(stored, (place) => this.invoke(name, [place]));
  }

  private define(write: () => Procedure): void {
    const [procedure, textures] = this.bindings.noting(write);
    this.passed.set(procedure.name, textures);
    this.procedures.push(printProcedure({ ...procedure, textures }, this.host.dialect.language, this.globals));
  }

  private invoke(name: string, args: readonly Code[]): Code {
    return call(name, [...args, ...(this.passed.get(name) ?? []).map((sampler) => this.bindings.passed(sampler))]);
  }

  private structOf(name: string, outputs: readonly string[] = []): ReturnType<Shared["structOf"]> {
    return cached(this.structs, name, () => {
      const members = new Names({ keywords: this.host.keywords });
      return [this.globals.claim(`${name}Results`, "") as Struct, outputs.map((output) => members.claim(output))];
    });
  }

  /** Writes every function that the roots call. Those in `entries` are called from outside, under those names. */
  writeFunctions(entries: ReadonlyMap<Subroutine<Lowered>, string> = new Map()): void {
    const called = [...bodiesOf(this.program.roots).keys()].filter(
      (body): body is Subroutine<Lowered> => "role" in body,
    );
    for (const routine of called.toSorted((a, b) => RANKS[a.role] - RANKS[b.role]))
      this.functions.set(routine, entries.get(routine) ?? this.globals.global(routine.name, secondWish(routine)));
    for (const routine of called)
      this.writeFunction(routine, this.functions.get(routine) as string, entries.has(routine));
  }

  writeFunction(
    routine: Omit<Subroutine<Lowered>, "role" | "declared">,
    name: string,
    isEntry: boolean,
    shared = this.shared,
  ): void {
    this.define(() => {
      const { codeType, precision } = shared;
      const params = routine.params.map(
        ({ type, data }): Local => ({ type: codeType(type), wishes: [(data as Variable).name] }),
      );
      const opening: Statement[] = [];
      const given = params.map((param) =>
        isEntry && precision === "exact" ? admitted(param, shared, opening) : local(param),
      );
      const writer = new BodyWriter(shared, routine, bind(routine.params, given));
      const [gives, ending] = this.giving(routine, name, writer.write(routine.results));
      return { name, comment: routine.comment, params, gives, body: [...opening, ...writer.statements, ...ending] };
    });
  }

  /** What a function gives, and the statements that end it. */
  private giving(
    { outputs, results }: Pick<Subroutine<Lowered>, "outputs" | "results">,
    name: string,
    values: readonly Code[],
  ): [Procedure["gives"], Statement[]] {
    const types = results.map(({ type }) => this.shared.codeType(type));
    if (!outputs) return [types[0], [{ kind: "return", value: values[0] }]];
    const { language } = this.host.dialect;
    if (language.isStrict) {
      const [struct, members] = this.structOf(name, outputs);
      this.procedures.push(
        block(
          `struct ${struct}`,
          members.map((member, at) => `${member}: ${language.type(types[at])},`),
        ),
      );
      return [struct, [{ kind: "return", value: call(struct, values) }]];
    }
    const targets = outputs.map((wish, at): Local => ({ type: types[at], wishes: [wish] }));
    return [targets, targets.map((target, at) => ({ kind: "assign", target: local(target), value: values[at] }))];
  }

  /** The statements of the entry, and an expression for each root. All but the first can be multiplied as they stand. */
  writeMain(): { statements: string[]; results: string[] } {
    const { roots } = this.program;
    const main = [...bodiesOf(roots).keys()].at(-1) as Routine<Lowered>;
    const writer = new BodyWriter(this.shared, main, new Map());
    const results = writer.write(roots);
    const { statements, names } = settleVariables([], [], writer.statements, results, this.globals);
    const printer = printerFor(this.host.dialect.language, names);
    return {
      statements: printer.statements(statements),
      results: results.map((code, at) => printer.code(code, at === 0 ? undefined : FACTOR)),
    };
  }

  /** What all that has been written needs. */
  declarations(): Declarations {
    const { needs, bindings, helpers, tables, procedures, data } = this;
    const definitions = [
      bindings.constantLines.join("\n"),
      ...helpers.definitions,
      ...tables.definitions,
      ...procedures,
    ];
    const { uniforms, textures, inputs } = bindings;
    const layout = this.host.layOut?.(uniforms);
    return { needs, uniforms, layout, textures, inputs, data, definitions: definitions.filter(Boolean) };
  }

  /** A native shader's guards are chosen once it is lowered, so the function that one of them calls is lowered apart. */
  private writeUnwind(): string {
    const { routine } = unwind[DEFINITION].traced();
    const { params, roots, labels } = lower(routine.results, "native", { params: routine.params });
    const name = this.globals.global(routine.name);
    this.writeFunction({ ...routine, params, results: roots, until: undefined }, name, false, {
      ...this.shared,
      labels,
    });
    return name;
  }
}

/** A picture's program in pieces, for a target to put together. */
export type Written = Declarations & ReturnType<ShaderWriter["writeMain"]>;

/** Writes the code that computes some expressions at a pixel. */
export function writeProgram(sources: readonly Node[], host: Host, settings: Settings): Written {
  const writer = new ShaderWriter(sources, survey(sources), host, settings);
  writer.writeFunctions();
  return { ...writer.writeMain(), ...writer.declarations() };
}
