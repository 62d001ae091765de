import { cached } from "../collections.js";
import type { InputName, Node, Param, Type } from "../dsl/ir/node.js";
import type { Needs } from "../dsl/passes/survey.js";
import { atom, type Code, grouped, literal, shortest } from "./code.js";
import type { Host, Sampler } from "./host.js";
import type { Names } from "./names.js";
import type { Uniform } from "./uniform.js";

type NamedSampler = Sampler & { readonly code: string; readonly sizeName: string };

const STANDARD = { resolution: [512, 512], time: [0], timeRest: [0], mouse: [0, 0] };

function plainValue(type: Type, values: readonly number[]): Uniform["default"] {
  if (type === "bool") return values[0] === 1;
  return type === "float" ? shortest(values[0]) : values.map(shortest);
}

/** What a shader reads from outside: inputs, params and textures. Each is declared when it is first read. */
export class Bindings {
  readonly constantLines = new Set<string>();
  private readonly declared = new Map<string, Uniform>();
  private readonly paramNames: ReadonlyMap<string, string>;
  private readonly samplers: ReadonlyMap<string, NamedSampler>;

  constructor(
    private readonly host: Host,
    private readonly needs: Needs,
    names: Names,
    private readonly values: ReadonlyMap<string, readonly number[]> | undefined,
    private readonly areConstants: boolean,
  ) {
    const claimUniform = (wish: string): string => names.global(`u_${wish}`, "");
    for (const input of Object.keys(STANDARD)) claimUniform(input);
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
      [...needs.params.keys()].map((name) => [name, areConstants ? names.global(name) : claimUniform(name)]),
    );
  }

  get textures(): string[] {
    return [...this.samplers.keys()];
  }

  get uniforms(): Uniform[] {
    return [...this.declared.values()];
  }

  declare(uniform: Uniform): string {
    return cached(this.declared, uniform.name, () => uniform).name;
  }

  input(input: InputName): Code {
    const supplied = this.host.inputs[input];
    if (supplied) return atom(supplied);
    const holds = input as keyof typeof STANDARD;
    const type = STANDARD[holds].length === 1 ? "float" : "vec2";
    const name = this.declare({ name: `u_${holds}`, type, default: plainValue(type, STANDARD[holds]), holds });
    return holds === "resolution" ? this.size(name) : atom(name);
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
      this.constantLines.add(`const ${type} ${name} = ${literal(type, value).text};`);
      return atom(name);
    }
    const uniform: Uniform = { name, type, default: plainValue(type, value), holds: "param", param, ...hints };
    this.declare(uniform);
    return atom(this.host.readParam?.(uniform) ?? name);
  }

  textureSize(texture: string): Code {
    const { code, sizeName, size = this.host.dialect.sizeOf?.(code) } = this.sampler(texture);
    if (size) return atom(size);
    return this.size(
      this.declare({ name: sizeName, type: "vec2", default: STANDARD.resolution, holds: "textureSize", texture }),
    );
  }

  /** The colour of a texel, as the host stores it, and whether that is premultiplied. */
  texel({ data: texture }: Node<"texel">, at: Code): [Code, isPremultiplied?: boolean] {
    const { code, isTopFirst, isPremultiplied } = this.sampler(texture);
    const size = (): string => this.textureSize(texture).text;
    const place = isTopFirst ? `abs(${grouped(at)} - vec2(0.0, ${size()}.y - 1.0))` : grouped(at);
    return [atom(this.host.dialect.fetch(code, place, size)), isPremultiplied];
  }

  private size(uniform: string): Code {
    const usual = literal("vec2", STANDARD.resolution).text;
    return atom(this.host.guessesSizes ? `(${uniform}.x > 0.0 ? ${uniform} : ${usual})` : uniform);
  }

  private sampler(texture: string): NamedSampler {
    const sampler = this.samplers.get(texture) as NamedSampler;
    if (!sampler.name) this.declare({ name: sampler.code, type: "sampler2D", holds: "texture", texture });
    return sampler;
  }
}
