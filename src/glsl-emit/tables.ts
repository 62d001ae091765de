import { cached, indices } from "../collections.js";
import { bodiesOf, type Lowered, type Program } from "../dsl/ir/lowered.js";
import type { Column } from "../dsl/ir/parts.js";
import { laneCount, type NumericType, numericType } from "../dsl/ir/types.js";
import { bitsOf } from "../dsl/semantics/finite.js";
import type { Dialect } from "./dialects.js";
import type { Names } from "./names.js";
import { floatText, survivesReprinting } from "./numbers.js";
import {
  type Code,
  call,
  cast,
  conditional,
  constant,
  global,
  indexed,
  infix,
  intrinsic,
  type Local,
  literal,
  local,
  type Procedure,
  type Statement,
  swizzle,
} from "./syntax.js";
import { printProcedure } from "./variables.js";

/** Up to four columns of one table, which are read together. */
export type Row = readonly Column[];

/** Where a row is read. */
export interface RowAccess {
  /** The row's number, as a float and as an int. */
  readonly index: Code;
  readonly whole: Code;
  /** If that is the counter of a loop, the statements that run before the loop. */
  readonly beforeLoop?: Statement[];
}

/** Gives one row of some columns. */
export type RowReader = (row: Row, access: RowAccess) => Code;

/** The lookups of a body, each with the others that are read with it. */
export function rowsOf(nodes: readonly Lowered[]): Map<Lowered, readonly Lowered<"lookup">[]> {
  const open = new Map<Lowered, Map<string, Lowered<"lookup">[]>>();
  const rows = new Map<Lowered, Lowered<"lookup">[]>();
  for (const node of nodes) {
    if (node.kind !== "lookup") continue;
    const [tables, key] = [cached(open, node.args[0], () => new Map()), `${node.data.values.length} ${node.data.name}`];
    const row = cached(tables, key, () => []);
    rows.set(node, row);
    if (row.push(node) === 4) tables.delete(key);
  }
  return rows;
}

/** A lone column that is longer than this is stored four numbers to a row. */
const MOST_UNPACKED = 256;

const isPacked = (row: Row): boolean => row.length === 1 && row[0].values.length > MOST_UNPACKED;

/** The tables of a program. A row that is read only in part is in the same table as the whole. */
export function tablesOf({ roots }: Program): Row[] {
  const rows = [...bodiesOf(roots).values()].flatMap((nodes) => [...new Set(rowsOf(nodes).values())]);
  const tables: Row[] = [];
  for (const row of rows.map((lookups) => lookups.map(({ data }) => data)).sort((a, b) => b.length - a.length))
    if (!tableFor(row, tables)) tables.push(row);
  return tables;
}

const tableFor = (row: Row, tables: readonly Row[]): Row | undefined =>
  tables.find((table) => row.every((column) => table.includes(column)));

/** The rows that some tables take in a shader's text. */
export const countRows = (tables: readonly Row[]): number =>
  tables.reduce((sum, table) => sum + Math.ceil(table[0].values.length / (isPacked(table) ? 4 : 1)), 0);

const numbersOf = (row: Row): number[][] => row[0].values.map((_, at) => row.map(({ values }) => values[at] + 0));

// A cast in the initialiser would keep the numbers readable, but glslang does not take that for a constant.
const WHY_BITS = "// Floats as their bits: some need 9 digits, and Firefox would round those to 8.";

/** A table of bits up to this long has its numbers beside it. A longer one is not read by eye. */
const MOST_GLOSSED = 64;

/** Keeps tables in the text of a shader, each once. */
export class TextTables {
  readonly definitions: string[] = [];
  private readonly readers = new Map<Row, (access: RowAccess) => Code>();

  constructor(
    private readonly tables: readonly Row[],
    private readonly dialect: Dialect,
    private readonly globals: Names,
    private readonly hasFences: boolean,
  ) {}

  readonly read: RowReader = (row, access) => {
    if (!this.dialect.hasIntegers && access.beforeLoop)
      return inLocalArray(row[0].name, numericType(row.length), numbersOf(row), access);
    const table = tableFor(row, this.tables) as Row;
    const name = (): string => this.globals.global(table[0].name);
    const read = cached(this.readers, table, () =>
      isPacked(table)
        ? this.packed(name(), table[0])
        : this.define(name(), numericType(table.length), numbersOf(table)),
    );
    const lanes = row.map((column) => table.indexOf(column));
    return lanes.join() === indices(table.length).join() ? read(access) : swizzle(read(access), lanes);
  };

  private define(name: string, type: NumericType, rows: readonly number[][]): (access: RowAccess) => Code {
    return this.dialect.hasIntegers ? this.asArray(name, type, rows) : this.asFunction(name, type, rows);
  }

  private packed(name: string, { values }: Column): (access: RowAccess) => Code {
    const rows = indices(Math.ceil(values.length / 4)).map((row) =>
      indices(4).map((lane) => (values[4 * row + lane] ?? 0) + 0),
    );
    const read = this.define(this.globals.global(`${name}ByFours`), "vec4", rows);
    const [index, place, lane, four, pair] = Object.entries({
      index: "float",
      row: "float",
      lane: "float",
      four: "vec4",
      pair: "vec2",
    } as const).map(([wish, type]): Local => ({ type, wishes: [wish] }));
    const isLane = (operator: "<" | "==", number: number): Code =>
      infix(operator, local(lane), literal("float", number));
    const body: Statement[] = [
      { kind: "declare", local: place, value: intrinsic("floor", [infix("*", local(index), literal("float", 0.25))]) },
      { kind: "declare", local: lane, value: infix("-", local(index), infix("*", local(place), literal("float", 4))) },
      { kind: "declare", local: four, value: read({ index: local(place), whole: cast("int", local(place)) }) },
      {
        kind: "declare",
        local: pair,
        value: conditional(isLane("<", 2), swizzle(local(four), [0, 1]), swizzle(local(four), [2, 3])),
      },
      {
        kind: "return",
        value: conditional(
          infix("||", isLane("==", 0), isLane("==", 2)),
          swizzle(local(pair), [0]),
          swizzle(local(pair), [1]),
        ),
      },
    ];
    this.definitions.push(
      printProcedure({ name, params: [index], gives: "float", body }, this.dialect.language, this.globals),
    );
    return (access) => call(name, [access.index]);
  }

  private asArray(name: string, type: NumericType, rows: readonly number[][]): (access: RowAccess) => Code {
    const { language } = this.dialect;
    const isBits = this.hasFences && !this.dialect.keepsDigits && !rows.every(survivesReprinting);
    const itemType = language.type(isBits ? (["int", "ivec2", "ivec3", "ivec4"] as const)[laneCount(type) - 1] : type);
    const write = (value: number): string => (isBits ? `${bitsOf(value)}` : floatText(value));
    const perLine = type === "float" ? 8 : 1;
    const lines = indices(Math.ceil(rows.length / perLine)).map((at) => {
      const line = rows.slice(at * perLine, (at + 1) * perLine);
      const items = line.map((row) => (type === "float" ? write(row[0]) : `${itemType}(${row.map(write).join(", ")})`));
      const comma = (at + 1) * perLine < rows.length ? "," : "";
      const gloss = isBits && rows.length <= MOST_GLOSSED ? ` // ${line.flat().map(floatText).join(", ")}` : "";
      return `  ${items.join(", ")}${comma}${gloss}`;
    });
    const [open, close] = language.table(name, itemType, rows.length);
    this.definitions.push([...(isBits ? [WHY_BITS] : []), open, ...lines, close].join("\n"));
    return ({ whole }) =>
      isBits ? intrinsic("intBitsToFloat", [indexed(global(name), whole)]) : indexed(global(name), whole);
  }

  /** GLSL ES 1.00 indexes an array only by the counter of a loop, so any other index chooses row by row. */
  private asFunction(name: string, type: NumericType, rows: readonly number[][]): (access: RowAccess) => Code {
    const [index, row]: Local[] = [
      { type: "float", wishes: ["index"] },
      { type, wishes: ["row"] },
    ];
    const choices = rows.map((values, at): Statement => {
      const item = constant(type, values);
      if (at === 0) return { kind: "declare", local: row, value: item };
      return {
        kind: "assign",
        target: local(row),
        value: conditional(infix("<", local(index), literal("float", at)), local(row), item),
      };
    });
    const procedure: Procedure = {
      name,
      params: [index],
      gives: type,
      body: [...choices, { kind: "return", value: local(row) }],
    };
    this.definitions.push(printProcedure(procedure, this.dialect.language, this.globals));
    return (access) => call(name, [access.index]);
  }
}

/** Where arrays have no initialisers, one is filled before the loop that reads it. */
function inLocalArray(
  name: string,
  type: NumericType,
  rows: readonly number[][],
  { whole, beforeLoop }: RowAccess,
): Code {
  const array: Local = { type, wishes: [name], length: rows.length };
  beforeLoop?.push({ kind: "declare", local: array });
  for (const [at, values] of rows.entries())
    beforeLoop?.push({
      kind: "assign",
      target: indexed(local(array), literal("int", at)),
      value: constant(type, values),
    });
  return indexed(local(array), whole);
}
