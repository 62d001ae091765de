import { indent } from "../lines.js";
import { floatText } from "../numbers.js";
import { ATOM, BINDING, type Language, PREFIX, Printer } from "../printer.js";
import type { Code, CodeType, Local, Procedure, Statement } from "../syntax.js";

const TYPE_NAMES: Readonly<Record<CodeType, string>> = {
  float: "f32",
  vec2: "vec2f",
  vec3: "vec3f",
  vec4: "vec4f",
  mat2: "mat2x2f",
  mat3: "mat3x3f",
  bool: "bool",
  int: "i32",
  ivec2: "vec2i",
  ivec3: "vec3i",
  ivec4: "vec4i",
  uint: "u32",
};

const RENAMED = new Map(
  Object.entries({ inversesqrt: "inverseSqrt", floatBitsToInt: "bitcast<i32>", intBitsToFloat: "bitcast<f32>" }),
);

export const TEXTURE_TYPE = "texture_2d<f32>";

const targetsIn = (statements: readonly Statement[]): Code[] =>
  statements.flatMap((statement) => {
    if (statement.kind === "for") return targetsIn(statement.body);
    return statement.kind === "assign" ? statement.target : [];
  });

class WgslPrinter extends Printer {
  /** The names that are assigned to in the block that is being printed. */
  private assigned: ReadonlySet<string> = new Set();

  override statements(statements: readonly Statement[]): string[] {
    const outer = this.assigned;
    this.assigned = new Set(targetsIn(statements).map((target) => this.code(target)));
    const lines = super.statements(statements);
    this.assigned = outer;
    return lines;
  }

  protected override head({ name, params, textures = [], gives }: Procedure): string {
    const list = [
      ...params.map((param) => this.declared(param)),
      ...textures.map((each) => `${each}: ${TEXTURE_TYPE}`),
    ];
    return `fn ${name}(${list.join(", ")}) -> ${this.language.type(gives as Local["type"])}`;
  }

  protected override declared(variable: Local): string {
    return `${this.names.get(variable)}: ${this.language.type(variable.type)}`;
  }

  protected override bindingOf(code: Code): number {
    return code.kind === "conditional" ? ATOM : super.bindingOf(code);
  }

  /** One comparison is never the bare operand of another. */
  protected override leastBeside(binding: number, operand: Code): number {
    return binding === BINDING["=="] ? BINDING["+"] : super.leastBeside(binding, operand);
  }

  /** In `f(a < b, c > d)`, the angle brackets would be read as those of a template. */
  protected override all(codes: readonly Code[], least?: number): string[] {
    return codes.map((code, at) => this.code(code, at < codes.length - 1 ? BINDING["+"] : least));
  }

  /** `&&` and `||` become branches, and SwiftShader's time to compile a loop doubles with each in a chain. */
  protected override bare(code: Code): string {
    if (code.kind === "conditional") return `select(${this.all(code.args.toReversed()).join(", ")})`;
    if (code.kind !== "infix" || BINDING[code.operator] > BINDING["&&"]) return super.bare(code);
    const [a, b] = code.args;
    const isChained = a.kind === "infix" && a.operator === code.operator;
    return `${this.code(a, isChained ? undefined : PREFIX)} ${code.operator[0]} ${this.code(b, PREFIX)}`;
  }

  protected override statement(statement: Statement): string[] {
    if (statement.kind === "break") return [`if ${this.code(statement.value)} { break; }`];
    if (statement.kind === "declare" && statement.value) {
      const name = this.names.get(statement.local) as string;
      return [`${this.assigned.has(name) ? "var" : "let"} ${name} = ${this.code(statement.value)};`];
    }
    if (statement.kind !== "for") return super.statement(statement);
    const { counter, count, body } = statement;
    const [name, point] = [this.names.get(counter), counter.type === "float" ? ".0" : ""];
    const head = `for (var ${name} = 0${point}; ${name} < ${count}${point}; ${name}${point ? " += 1.0" : "++"}) {`;
    return [head, ...indent(this.statements(body)), "}"];
  }
}

export const WGSL: Language = {
  isStrict: true,
  Printer: WgslPrinter,
  constant: (name, type, value) => `const ${name}: ${type} = ${value};`,
  // Arithmetic on a `const` is done by the compiler, to which an overflow or a division by zero is an error.
  setting: (name, type, value) => `var<private> ${name}: ${type} = ${value};`,
  type: (type) => TYPE_NAMES[type as CodeType] ?? type,
  float: floatText,
  construct: (type, args) => `${TYPE_NAMES[type]}(${args.join(", ")})`,
  intrinsic: (name, args) =>
    `${name === "atan" && args.length === 2 ? "atan2" : (RENAMED.get(name) ?? name)}(${args.join(", ")})`,
  table: (name, itemType, length) => [`const ${name} = array<${itemType}, ${length}>(`, ");"],
};
