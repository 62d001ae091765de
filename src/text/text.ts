import { once } from "../collections.js";
import { float } from "../dsl/expression/constructors.js";
import { foldedIfConstant } from "../dsl/language/numbers.js";
import { placed } from "../dsl/library/paths/arc.js";
import { boundaryOf } from "../dsl/library/paths/boundary.js";
import { Path } from "../dsl/library/paths/path.js";
import { checkFinite, checkOptions, reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { glyphReader, toleranceAt } from "./glyphs.js";
import { TYPE_OPTIONS, type TypeOptions, toSetting } from "./placing.js";
import { shaped } from "./shaping.js";

/** How text is set. */
export interface TextOptions extends TypeOptions {
  /** From one baseline to the next, in ems. By default, what the font asks for. */
  readonly lineHeight?: number;
}

/**
 * Some text as a path, centred on the origin. Each `\n` starts a new line.
 *
 * @example
 * export default text("Play", { size: 0.6, variation: { wght: 700 } }).fill("white").over("teal");
 */
export function text(string: string, options: TextOptions = {}): Path {
  if (typeof string !== "string") reject("text: the text", "a string (for a number that changes, use digits)", string);
  if (string.length > LIMITS.characters)
    reject("text: the text's length", `at most ${LIMITS.characters}`, string.length);
  const setting = toSetting("text", checkOptions("text", options, [...TYPE_OPTIONS, "lineHeight"]));
  const { ascent, descent, lineGap, unitsPerEm } = setting.font.face;
  const pitch = checkFinite("text: lineHeight", options.lineHeight ?? (ascent - descent + lineGap) / unitsPerEm);
  const lines = string.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => shaped("text", line, setting));
  const unit = foldedIfConstant(setting.size);
  const tolerance = toleranceAt(unit);
  const [edgeOf, baseline] = [
    glyphReader("text", setting.font, tolerance),
    setting.baselineFor((lines.length - 1) * pitch),
  ];
  const contours = lines.flatMap(({ glyphs, width }, row) =>
    glyphs.flatMap(({ glyph, at: [x, y] }) =>
      placed(edgeOf(glyph), [1, 1], [x - width * setting.before, y + baseline - row * pitch]),
    ),
  );
  // Neighbours may overlap, as in a joined script.
  const boundary = once(() => boundaryOf("text: the text", contours, "nonzero", tolerance / 4));
  return new Path({ name: "text", unit: float(1), written: boundary, boundary }).scale(unit);
}
