import { block, indent } from "./lines.js";
import {
  type Code,
  type CodeType,
  type Local,
  literal,
  type Operator,
  type Procedure,
  type Statement,
} from "./syntax.js";

/** What differs between languages. */
export interface Language {
  /**
   * It has no macros, overloads, `?:` or `out` parameters, and a parameter never changes. So each helper has a form for
   * each type, a vector's function takes only vectors, and several results come in a struct.
   */
  readonly isStrict?: boolean;
  /** For one whose statements are not written as in C. */
  readonly Printer?: typeof Printer;
  /** Declares a constant outside any function. */
  constant(name: string, type: string, value: string): string;
  /** The same for a param's value, where that must be declared in another way. */
  readonly setting?: Language["constant"];
  type(type: Local["type"]): string;
  /** A float that is not negative. */
  float(value: number): string;
  construct(type: CodeType, args: readonly string[]): string;
  intrinsic(name: string, args: readonly string[]): string;
  /** What goes before and after the items of a constant array. */
  table(name: string, itemType: string, length: number): readonly [open: string, close: string];
}

/** How tightly each operator binds. */
export const BINDING: Readonly<Record<Operator, number>> = {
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
};
export const [CONDITIONAL, PREFIX, ATOM] = [0, 7, 8];

/** How tightly a factor must bind. */
export const FACTOR = BINDING["*"];

/** A function whose one statement makes it no longer than this is written on a line. */
const LONGEST_ONE_LINER = 100;

/** Prints the statement tree in a language that is written like C. */
export class Printer {
  constructor(
    protected readonly language: Language,
    protected readonly names: ReadonlyMap<Local, string> = new Map(),
  ) {}

  /** An expression, in brackets if it binds less tightly than its place needs. */
  code(code: Code, least = CONDITIONAL): string {
    const text = this.bare(code);
    return this.bindingOf(code) < least ? `(${text})` : text;
  }

  statements(statements: readonly Statement[]): string[] {
    return statements.flatMap((statement) => this.statement(statement));
  }

  procedure(procedure: Procedure): string {
    const [{ comment }, head, lines] = [procedure, this.head(procedure), this.statements(procedure.body)];
    const isShort = lines.length === 1 && head.length + lines[0].length <= LONGEST_ONE_LINER;
    return (comment ? `// ${comment}\n` : "") + (isShort ? `${head} { ${lines[0]} }` : block(head, lines));
  }

  protected head({ name, params, gives }: Procedure): string {
    const outputs = typeof gives === "string" ? [] : gives.map((output) => `out ${this.declared(output)}`);
    const list = [...params.map((param) => this.declared(param)), ...outputs].join(", ");
    return `${typeof gives === "string" ? this.language.type(gives) : "void"} ${name}(${list})`;
  }

  protected bindingOf(code: Code): number {
    if (code.kind === "infix") return BINDING[code.operator];
    return code.kind === "conditional" ? CONDITIONAL : code.kind === "prefix" ? PREFIX : ATOM;
  }

  /** How tightly an operand must bind. Few readers know how && and || rank, or == and <, so those get brackets. */
  protected leastBeside(binding: number, operand: Code): number {
    const isLoose = binding === BINDING["||"] || binding === BINDING["=="];
    return isLoose && this.bindingOf(operand) === binding + 1 ? ATOM : binding;
  }

  protected all(codes: readonly Code[], least?: number): string[] {
    return codes.map((code) => this.code(code, least));
  }

  protected declared(variable: Local): string {
    return `${this.language.type(variable.type)} ${this.names.get(variable)}${variable.length ? `[${variable.length}]` : ""}`;
  }

  protected bare(code: Code): string {
    const { language } = this;
    const [a, b, c] = code.args;
    switch (code.kind) {
      case "literal":
        if (code.type === "float") return language.float(code.value);
        return code.type === "bool" ? `${code.value === 1}` : `${code.value}${code.type === "uint" ? "u" : ""}`;
      case "local":
        return this.names.get(code.local) as string;
      case "global":
        return code.name;
      case "host":
        return code.fill(...this.all(code.args, BINDING["+"]));
      case "construct":
        return language.construct(code.type, this.all(code.args));
      case "intrinsic":
        return language.intrinsic(code.name, this.all(code.args));
      case "call":
        return `${code.name}(${this.all(code.args).join(", ")})`;
      case "prefix":
        return code.operator + this.code(a, ATOM);
      case "infix": {
        const binding = BINDING[code.operator];
        return `${this.code(a, this.leastBeside(binding, a))} ${code.operator} ${this.code(b, Math.max(this.leastBeside(binding, b), binding + 1))}`;
      }
      case "conditional":
        return `${this.code(a, 1)} ? ${this.code(b, 1)} : ${this.code(c, 1)}`;
      case "swizzle":
        return `${this.code(a, ATOM)}.${code.lanes.map((lane) => "xyzw"[lane]).join("")}`;
      case "member":
        return `${this.code(a, ATOM)}.${code.name}`;
      case "index":
        return `${this.code(a, ATOM)}[${this.code(b)}]`;
    }
  }

  protected statement(statement: Statement): string[] {
    switch (statement.kind) {
      case "declare":
        return [`${this.declared(statement.local)}${statement.value ? ` = ${this.code(statement.value)}` : ""};`];
      case "assign": {
        const [target, { value }] = [this.code(statement.target), statement];
        const isInPlace =
          value.kind === "infix" && BINDING[value.operator] >= BINDING["+"] && this.code(value.args[0]) === target;
        return [
          isInPlace ? `${target} ${value.operator}= ${this.code(value.args[1])};` : `${target} = ${this.code(value)};`,
        ];
      }
      case "perform":
        return [`${this.code(statement.value)};`];
      case "return":
        return [`return ${this.code(statement.value)};`];
      case "break":
        return [`if (${this.code(statement.value)}) break;`];
      case "for": {
        const { counter, count, body } = statement;
        const [first, end] = [0, count].map((value) => this.code(literal(counter.type as "int" | "float", value)));
        const name = this.names.get(counter);
        return [
          `for (${this.declared(counter)} = ${first}; ${name} < ${end}; ${name}++) {`,
          ...indent(this.statements(body)),
          "}",
        ];
      }
    }
  }
}

export const printerFor = (language: Language, names?: ReadonlyMap<Local, string>): Printer =>
  new (language.Printer ?? Printer)(language, names);
