import type { Float } from "../dsl/expression/expr.js";
import type { FloatLike } from "../dsl/expression/likes.js";
import { asSize } from "../dsl/language/arguments.js";
import { checkChoice, checkFinite } from "../dsl/validate/check.js";
import { type Font, type FontOptions, fontFor } from "./font.js";

/** How letters are set. */
export interface TypeOptions extends FontOptions {
  /** The em, in the units of `position`; 0.4 by default. */
  readonly size?: FloatLike;
  /** Which part of each line is at x = 0; `"centre"` by default. */
  readonly align?: "left" | "centre" | "center" | "right";
  /** What is at y = 0: the `"middle"` of the capitals (default), their `"top"`, or the first `"baseline"`. */
  readonly anchor?: "middle" | "top" | "baseline";
  /** Added between letters, in ems. */
  readonly letterSpacing?: number;
}

export const TYPE_OPTIONS = ["font", "size", "align", "anchor", "letterSpacing", "variation", "features"] as const;

const ALIGNS = { left: 0, centre: 0.5, center: 0.5, right: 1 };

/** `TypeOptions`, checked. */
export interface Setting extends Pick<FontOptions, "features"> {
  readonly font: Font;
  readonly size: Float;
  readonly letterSpacing: number;
  /** The share of a line's width that is left of the origin. */
  readonly before: number;
  /** The height of the first baseline, given how far below it the last one is. */
  baselineFor(depth: number): number;
}

export function toSetting(caller: string, options: TypeOptions): Setting {
  const { size = 0.4, align = "centre", anchor = "middle", letterSpacing = 0, features } = options;
  const font = fontFor(caller, options);
  const { face } = font;
  // Fonts from before 2000 do not say how tall their capitals are.
  const capitals = (face["OS/2"]?.capHeight || face.glyphForCodePoint(72).bbox.maxY) / face.unitsPerEm;
  const height = capitals > 0 ? capitals : 0.7;
  checkChoice(`${caller}: anchor`, anchor, ["middle", "top", "baseline"]);
  return {
    font,
    features,
    size: asSize(`${caller}: size`, size),
    letterSpacing: checkFinite(`${caller}: letterSpacing`, letterSpacing),
    before: ALIGNS[checkChoice(`${caller}: align`, align, ["left", "centre", "center", "right"] as const)],
    baselineFor: (depth) => ({ middle: (depth - height) / 2, top: -height, baseline: 0 })[anchor],
  };
}
