import { cached, indices } from "../collections.js";
import { isVector, laneCount, type NodeType, type Type } from "../dsl/ir/types.js";
import type { Dialect } from "./dialects.js";
import { type HelperName, helperFor } from "./helpers.js";
import { printerFor } from "./printer.js";
import { call, construct, type Local, local, swizzle } from "./syntax.js";

/** Those that have a form of their own for each size of vector. The others are called once for each component. */
const TAKE_VECTORS: readonly HelperName[] = ["flush", "argument", "f", "saturate", "mod"];

/** Where there are macros, one form of these serves every type. */
const MACROS: readonly HelperName[] = ["f", "saturate"];

/** The helpers of one shader, each after those that it uses. */
export class Helpers {
  private readonly texts = new Map<string, string>();

  constructor(
    private readonly dialect: Dialect,
    private readonly prefix: string,
    private readonly declareZero: (name: string) => string,
  ) {}

  get definitions(): string[] {
    return [...this.texts.values()];
  }

  /** Has the shader hold a helper, and gives its name. Not every host has overloads, so that ends in a vector's size. */
  readonly use = (name: HelperName, wanted: NodeType = "float"): string => {
    const type = MACROS.includes(name) && !this.dialect.language.isStrict ? "float" : wanted;
    const self = `${this.prefix}iso_${name}${isVector(type) ? laneCount(type) : ""}`;
    const isByLane = isVector(type) && !TAKE_VECTORS.includes(name);
    cached(this.texts, self, () =>
      isByLane ? this.byLane(self, name, type as Type) : this.written(self, name, type as Type),
    );
    return self;
  };

  private written(self: string, name: HelperName, type: Type): string {
    const { language } = this.dialect;
    const write = helperFor(this.dialect, name);
    return write({
      self,
      language,
      type: language.type(type),
      ownType: type,
      bits: (float) => language.intrinsic("floatBitsToInt", [float]),
      fromBits: (int) => language.intrinsic("intBitsToFloat", [int]),
      use: this.use,
      zero: () => this.declareZero(`${this.prefix}iso_zero`),
    });
  }

  private byLane(self: string, name: HelperName, type: Type): string {
    const params = (name === "div" ? ["a", "b"] : ["a"]).map((wish): Local => ({ type, wishes: [wish] }));
    const lanes = indices(laneCount(type)).map((lane) =>
      call(
        this.use(name),
        params.map((param) => swizzle(local(param), [lane])),
      ),
    );
    const printer = printerFor(this.dialect.language, new Map(params.map((param) => [param, param.wishes[0]])));
    return printer.procedure({
      name: self,
      params,
      gives: type,
      body: [{ kind: "return", value: construct(type, lanes) }],
    });
  }
}
