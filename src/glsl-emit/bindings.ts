import { cached } from "../collections.js";
import type { InputName, Param } from "../dsl/ir/parts.js";
import type { Type } from "../dsl/ir/types.js";
import type { Needs } from "../dsl/passes/survey.js";
import type { Image } from "../runtime/image.js";
import type { Host, Sampler } from "./host.js";
import { Names } from "./names.js";
import { shortest } from "./numbers.js";
import { printerFor } from "./printer.js";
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
  private noted = new Set<string>();
  private readonly declared = new Map<string, Uniform>();
  private readonly members: Names;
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
    const { block, keywords, reserved } = host;
    this.members = new Names({ keywords, reserved });
    const claimUniform = (wish: string): string =>
      block ? this.members.claim(block.prefix + wish) : names.uniform(wish);
    this.inputNames = new Map(Object.keys(STANDARD).map((input) => [input, claimUniform(input)]));
    this.samplers = new Map(
      [...needs.textures]
        .sort((a, b) => Number(b === "main") - Number(a === "main"))
        .map((texture, index) => {
          const sampler = host.sampler?.(texture, index, texture === "main" || needs.textures.size === 1);
          const own = this.claimTexture(texture);
          return [texture, { ...sampler, code: sampler?.name ?? own, sizeName: names.claim(`${own}Resolution`, "") }];
        }),
    );
    this.paramNames = new Map(
      [...needs.params.keys()].map((name) => [name, areConstants ? names.constant(name) : claimUniform(name)]),
    );
  }

  /** One that is an argument stands beside the members of the block, and needs no prefix. */
  private claimTexture(texture: string): string {
    return this.host.passesTextures
      ? this.names.claim(this.members.claim(`u_${texture}`))
      : this.names.uniform(texture);
  }

  /** Adds the texture that holds the tables, and gives its name. */
  addData({ width, height }: Image): string {
    let texture = "data";
    while (this.samplers.has(texture)) texture += "2";
    const sampler = this.host.sampler?.(texture, this.samplers.size, false);
    const size = this.host.dialect.sizeOf ? undefined : `vec2(${width}.0, ${height}.0)`;
    this.samplers.set(texture, { size, ...sampler, code: sampler?.name ?? this.claimTexture(texture), sizeName: "" });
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
    this.zero = { name: this.host.block ? "iso_zero" : name, type: "int", default: 0, holds: "zero" };
    return this.read(this.zero.name);
  }

  isLocal(texture: string): boolean {
    return Boolean(this.samplers.get(texture)?.isLocal);
  }

  /** Does some writing, and gives the textures that it reads as well, if the host passes those. */
  noting<T>(write: () => T): [written: T, textures: string[]] {
    const outer = this.noted;
    this.noted = new Set();
    const result: [T, string[]] = [write(), this.host.passesTextures ? [...this.noted].sort() : []];
    this.noted = outer;
    return result;
  }

  /** A texture as the argument of a call. */
  passed(sampler: string): Code {
    this.noted.add(sampler);
    return global(sampler);
  }

  private read(uniform: string): string {
    return this.host.block ? `${this.host.block.variable}.${uniform}` : uniform;
  }

  /** Gives the code that reads it. */
  private declare(uniform: Uniform): string {
    return this.read(cached(this.declared, `${uniform.type} ${uniform.name}`, () => uniform).name);
  }

  input(input: InputName): Code {
    const supplied = this.host.inputs[input];
    this.inputs.add(input);
    if (supplied)
      return typeof supplied === "string" ? verbatim(supplied) : hostCode(supplied, this.input("resolution"));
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
      const { language } = this.host.dialect;
      const text = printerFor(language).code(constant(type, value));
      this.constants.set(name, (language.setting ?? language.constant)(name, language.type(type), text));
      return global(name);
    }
    const uniform: Uniform = { name, type, default: plainValue(type, value), holds: "param", param, ...hints };
    const code = this.declare(uniform);
    // A buffer cannot hold a bool.
    if (this.host.block && type === "bool") return infix("!=", global(code), literal("float", 0));
    return verbatim(this.host.readParam?.(uniform) ?? code);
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
    this.noted.add(sampler.code);
    if (!sampler.name) this.declare({ name: sampler.code, type: "sampler2D", holds: "texture", texture });
    return sampler;
  }
}
