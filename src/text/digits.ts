import { float } from "../dsl/expression/constructors.js";
import type { Float, Vec2 } from "../dsl/expression/expr.js";
import type { FloatLike } from "../dsl/expression/likes.js";
import { asFloat } from "../dsl/language/arguments.js";
import { loop } from "../dsl/language/loop.js";
import { foldedIfConstant } from "../dsl/language/numbers.js";
import { arcsOf, boxOf, placed } from "../dsl/library/paths/arc.js";
import { lipschitzOf, outlineFields } from "../dsl/library/paths/outlines.js";
import { FAR } from "../dsl/library/sdf/edges.js";
import { leaf } from "../dsl/library/sdf/primitive.js";
import { Shape } from "../dsl/library/sdf/shape.js";
import { checkOptions, checkWhole } from "../dsl/validate/check.js";
import { glyphReader, toleranceAt } from "./glyphs.js";
import { TYPE_OPTIONS, type TypeOptions, toSetting } from "./placing.js";
import { shaped } from "./shaping.js";

/** How a number is shown. */
export interface DigitsOptions extends TypeOptions {
  /** The digits after the point, from 0 (default) to 6. */
  readonly decimals?: number;
  /** The fewest digits before the point, made up with zeros; 1 by default. */
  readonly pad?: number;
}

/** A float holds no more digits than this. */
const MOST_DIGITS = 7;

const SYMBOLS = "0123456789.-";
const [POINT, MINUS] = [10, 11];

/** A digit is small, and ten of them share a shader's text with the rest of the picture. */
const COARSER = 2;

/**
 * A float as a shape, rounded to some decimals. It follows the value with no recompiling, and its digits are all of one
 * width, so they stand still. It shows at most seven: a larger number stops at all nines.
 *
 * @example
 * export default digits(time, { decimals: 1 }).fill("white").over("#123");
 */
export function digits(value: FloatLike, options: DigitsOptions = {}): Shape {
  const { decimals = 0, pad = 1 } = checkOptions("digits", options, [...TYPE_OPTIONS, "decimals", "pad"]);
  checkWhole("digits: pad", pad, 1, MOST_DIGITS - checkWhole("digits: decimals", decimals, 0, MOST_DIGITS - 1));
  const number = asFloat("digits: the value", value);
  const setting = toSetting("digits", options);
  const unit = foldedIfConstant(setting.size);
  const edgeOf = glyphReader("digits", setting.font, COARSER * toleranceAt(unit));
  const features = { tnum: true, lnum: true, ...setting.features };
  const symbols = [...SYMBOLS].map((symbol) => shaped("digits", symbol, { ...setting, features }));
  const figure = Math.max(...symbols.slice(0, POINT).map(({ width }) => width));
  const widths = symbols.map(({ width }, at) => (at < POINT ? figure : width) + setting.letterSpacing);
  // Each lies in the middle of its place, which ends at x = 0.
  const outlines = symbols.map(({ glyphs, width }, at) =>
    glyphs.flatMap(({ glyph }) => placed(edgeOf(glyph), [1, 1], [-(widths[at] + width) / 2, setting.baselineFor(0)])),
  );
  const field = outlineFields("digit", outlines, "nonzero");

  const whole = number
    .abs()
    .mul(10 ** decimals)
    .round()
    .min(10 ** MOST_DIGITS - 1)
    .named("whole");
  let count = float(pad + decimals);
  for (let place = pad + decimals; place < MOST_DIGITS; place++)
    count = count.add(whole.step(10 ** place)).named("count");
  const hasSign = float(number.lessThan(0).and(whole.greaterThan(0))).named("hasSign");
  const width = count
    .mul(widths[0])
    .add(hasSign.mul(widths[MINUS]))
    .add(decimals ? widths[POINT] : 0)
    .named("width");
  const right = width.mul(1 - setting.before).named("right");
  const places = count.add(hasSign).add(Math.sign(decimals)).named("places");

  function distance(p: Vec2): Float {
    const start = { nearest: FAR, rest: whole, pen: right };
    return loop(
      MOST_DIGITS + 2,
      start,
      ({ nearest, rest, pen }, i) => {
        const isPoint = i
          .equal(decimals)
          .and(decimals > 0)
          .named("isPoint");
        const isSign = i.add(1).equal(places).and(hasSign.greaterThan(0)).named("isSign");
        // The half keeps a rough quotient away from the whole numbers.
        const tens = rest.div(10).add(0.05).floor().named("tens");
        const symbol = isPoint.select(POINT, isSign.select(MINUS, rest.sub(tens.mul(10)).clamp(0, 9))).named("symbol");
        return {
          nearest: nearest.min(field(symbol, p.sub([pen, 0]).named("inPlace"))),
          rest: isPoint.select(rest, tens),
          pen: pen.sub(isPoint.select(widths[POINT], widths[0])),
        };
      },
      { until: (_, i) => i.greaterThanEqual(places) },
    ).nearest;
  }

  const boxes = outlines.map((contours) => boxOf(arcsOf(contours)));
  const overhang = Math.max(0, ...boxes.flatMap(([left, , end], at) => [-left - widths[at], end]));
  const [, bottom, , top] = boxOf(arcsOf(outlines.flat()));
  const lipschitz = () => lipschitzOf(arcsOf(outlines.flat()));
  const extent = (u: Vec2): Float =>
    u
      .mul([right.add(overhang), top])
      .max(u.mul([right.sub(width).sub(overhang), bottom]))
      .dot([1, 1]);
  return new Shape(leaf("field", "digits", { distance, extent, lipschitz })).scale(unit);
}
