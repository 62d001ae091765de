import { cached } from "../collections.js";
import type { InputName, Param } from "../dsl/ir/parts.js";
import type { Type } from "../dsl/ir/types.js";
import type { Needs } from "../dsl/passes/survey.js";
import type { Image } from "../runtime/image.js";
import { GLSL } from "./glsl.js";
import type { Host, Sampler } from "./host.js";
import type { Names } from "./names.js";
import { shortest } from "./numbers.js";
import { Printer } from "./printer.js";
import {
  type Code,
  conditional,
  constant,
  construct,
  global,
  hostCode,
  infix,
  intrinsic,
  literal,
  swizzle,
} from "./syntax.js";
import type { Uniform } from "./uniform.js";

type NamedSampler = Sampler & { readonly code: string; readonly sizeName: string };

/** A host's own text. One that is just a name is short enough to repeat. */
const verbatim = (text: string): Code => (/^[\w.]+$/.test(text) ? global(text) : hostCode(() => text));

const STANDARD = { resolution: [512, 512], time: [0], timeRest: [0], mouse: [0, 0] };

function plainValue(type: Type, values: readonly number[]): Uniform["default"] {
  if (type === "bool") return values[0] === 1;
  return type === "float" ? shortest(values[0]) : values.map(shortest);
}

/** What a shader reads from outside: inputs, params and textures. Each is declared when it is first read. */
export class Bindings {
  readonly inputs = new Set<InputName>();
  private readonly constants = new Map<string, string>();
  private zero?: Uniform;
  private readonly declared = new Map<string, Uniform>();
  private readonly inputNames: ReadonlyMap<string, string>;
  private readonly paramNames: ReadonlyMap<string, string>;
  private readonly samplers: Map<string, NamedSampler>;

  constructor(
    private readonly host: Host,
    private readonly needs: Needs,
    private readonly names: Names,
    private readonly values: ReadonlyMap<string, readonly number[]> | undefined,
    readonly areConstants: boolean,
  ) {
    const claimUniform = (wish: string): string => names.uniform(wish);
    this.inputNames = new Map(Object.keys(STANDARD).map((input) => [input, claimUniform(input)]));
    this.samplers = new Map(
      [...needs.textures]
        .sort((a, b) => Number(b === "main") - Number(a === "main"))
        .map((texture, index) => {
          const sampler = host.sampler?.(texture, index, texture === "main" || needs.textures.size === 1);
          const own = claimUniform(texture);
          return [texture, { ...sampler, code: sampler?.name ?? own, sizeName: names.claim(`${own}Resolution`, "") }];
        }),
    );
    this.paramNames = new Map(
      [...needs.params.keys()].map((name) => [name, areConstants ? names.constant(name) : claimUniform(name)]),
    );
  }

  /** Adds the texture that holds the tables, and gives its name. */
  addData({ width, height }: Image): string {
    let texture = "data";
    while (this.samplers.has(texture)) texture += "2";
    const sampler = this.host.sampler?.(texture, this.samplers.size, false);
    const size = this.host.dialect.sizeOf ? undefined : `vec2(${width}.0, ${height}.0)`;
    this.samplers.set(texture, { size, ...sampler, code: sampler?.name ?? this.names.uniform(texture), sizeName: "" });
    return texture;
  }

  /** What the shader calls a texture. */
  samplerName(texture: string): string {
    return this.sampler(texture).code;
  }

  get textures(): string[] {
    return [...this.samplers.keys()];
  }

  get uniforms(): Uniform[] {
    return [...this.declared.values(), ...(this.zero ? [this.zero] : [])];
  }

  get constantLines(): string[] {
    return [...this.constants.values()];
  }

  /** The uniform behind every fence must be 0, which it is until someone sets it. */
  declareZero(name: string): string {
    this.zero = { name, type: "int", default: 0, holds: "zero" };
    return name;
  }

  isLocal(texture: string): boolean {
    return Boolean(this.samplers.get(texture)?.isLocal);
  }

  private declare(uniform: Uniform): string {
    return cached(this.declared, uniform.name, () => uniform).name;
  }

  input(input: InputName): Code {
    const supplied = this.host.inputs[input];
    this.inputs.add(input);
    if (supplied) return verbatim(supplied);
    const holds = input as keyof typeof STANDARD;
    const type = STANDARD[holds].length === 1 ? "float" : "vec2";
    const name = this.declare({
      name: this.inputNames.get(holds) as string,
      type,
      default: plainValue(type, STANDARD[holds]),
      holds,
    });
    return holds === "resolution" ? this.size(name) : global(name);
  }

  /** The numbers that a param starts with. */
  numbersOf({ name, initial }: Param): readonly number[] {
    return this.values?.get(name) ?? initial;
  }

  param(wanted: string): Code {
    const declared = this.needs.params.get(wanted) as Param;
    const { name: param, type, initial: _, ...hints } = declared;
    const name = this.paramNames.get(param) as string;
    const value = this.numbersOf(declared);
    if (this.areConstants) {
      this.constants.set(name, `const ${type} ${name} = ${new Printer(GLSL).code(constant(type, value))};`);
      return global(name);
    }
    const uniform: Uniform = { name, type, default: plainValue(type, value), holds: "param", param, ...hints };
    this.declare(uniform);
    return verbatim(this.host.readParam?.(uniform) ?? name);
  }

  textureSize(texture: string): Code {
    const { code, sizeName, size = this.host.dialect.sizeOf?.(code) } = this.sampler(texture);
    if (size) return verbatim(size);
    return this.size(
      this.declare({ name: sizeName, type: "vec2", default: STANDARD.resolution, holds: "textureSize", texture }),
    );
  }

  /** The colour of a texel, as the host stores it, and whether that is premultiplied. */
  texel(texture: string, at: Code): [Code, isPremultiplied?: boolean] {
    const { code, isTopFirst, isPremultiplied } = this.sampler(texture);
    const size = (): Code => this.textureSize(texture);
    const top = (): Code =>
      construct("vec2", [literal("float", 0), infix("-", swizzle(size(), [1]), literal("float", 1))]);
    const place = isTopFirst ? intrinsic("abs", [infix("-", at, top())]) : at;
    return [this.host.dialect.fetch(code, place, size), isPremultiplied];
  }

  private size(uniform: string): Code {
    const given = global(uniform);
    if (!this.host.guessesSizes) return given;
    return conditional(
      infix(">", swizzle(given, [0]), literal("float", 0)),
      given,
      constant("vec2", STANDARD.resolution),
    );
  }

  private sampler(texture: string): NamedSampler {
    const sampler = this.samplers.get(texture) as NamedSampler;
    if (!sampler.name) this.declare({ name: sampler.code, type: "sampler2D", holds: "texture", texture });
    return sampler;
  }
}
