import { indices } from "../collections.js";
import type { Lowered } from "../dsl/ir/lowered.js";
import { laneCount, type Type } from "../dsl/ir/types.js";
import type { Bindings } from "./bindings.js";
import type { Dialect } from "./dialects.js";
import { survivesReprinting } from "./numbers.js";
import { type Context, fence, magnitude } from "./spellings.js";
import { type Code, call, cast, constant, construct, infix, intrinsic, literal, negated, swizzle } from "./syntax.js";

/** A node that comes from outside the arithmetic. */
export type Leaf = Lowered<"constant" | "input" | "param" | "texel" | "textureSize">;

/** Writes constants, inputs, params and texels, so that they reach the driver with the CPU's bits where they must. */
export class Leaves {
  constructor(
    private readonly context: Omit<Context, "armFor">,
    private readonly dialect: Dialect,
    private readonly bindings: Bindings,
    private readonly exactness: { readonly isExact: boolean; readonly hasFences: boolean },
  ) {}

  /** Whether a constant is written as it is. */
  isPlain(node: Lowered): boolean {
    return node.kind === "constant" && (!this.context.isExact(node) || this.survives(node.data));
  }

  /** A leaf, and whether it is a raw value from the host, which has yet to be saturated and flushed. */
  write(node: Leaf, [at]: readonly Code[]): [Code, isRaw?: boolean] {
    const { bindings, context } = this;
    const { isExact, hasFences } = this.exactness;
    const isRawNumber = isExact && node.type !== "bool";
    switch (node.kind) {
      case "constant":
        return [this.constant(node)];
      case "input": {
        const code = bindings.input(node.data);
        if (node.data !== "pixel") return [code, isRawNumber && node.data !== "resolution"];
        return [isExact ? fence(infix("+", intrinsic("floor", [code]), literal("float", 0.5)), context, "vec2") : code];
      }
      case "param": {
        const code = bindings.param(node.data.name);
        if (!bindings.areConstants) return [code, isRawNumber];
        const isHidden = hasFences || (context.isExact(node) && !this.survives(bindings.numbersOf(node.data)));
        return [isHidden ? this.hidden(node.type as Type, code) : code];
      }
      case "textureSize":
        return [bindings.textureSize(node.data)];
      case "texel": {
        const [stored, isPremultiplied] = bindings.texel(node.data, at);
        const bytes = infix(
          "*",
          isPremultiplied ? call(context.use("straight"), [stored]) : stored,
          literal("float", 255),
        );
        return [context.isExact(node) ? intrinsic("floor", [infix("+", bytes, literal("float", 0.5))]) : bytes];
      }
    }
  }

  private survives(values: readonly number[]): boolean {
    return this.dialect.keepsDigits || survivesReprinting(values);
  }

  /**
   * Inside a fence a literal is folded to its bits, which no translator rounds. Firefox gives every component of a
   * fenced constant vector the first one's bits, so only floats are fenced.
   */
  private constant(node: Lowered<"constant">): Code {
    const { context } = this;
    if (node.type === "word") return this.dialect.word(node.data[0]);
    return constant(node.type, node.data, (value) => {
      const size = magnitude(Math.abs(value), context);
      const code = value < 0 ? negated(size) : size;
      return context.isExact(node) && !this.survives([value]) ? fence(code, context) : code;
    });
  }

  /** Hidden from the translator, a `const` keeps its digits, and makes no constant vector for a later fence. */
  private hidden(type: Type, name: Code): Code {
    const hide = (code: Code): Code => fence(code, this.context);
    if (type === "bool") return infix(">", hide(cast("float", name)), literal("float", 0.5));
    return type === "float" || this.dialect.keepsDigits
      ? fence(name, this.context, type)
      : construct(
          type,
          indices(laneCount(type)).map((lane) => hide(swizzle(name, [lane]))),
        );
  }
}
