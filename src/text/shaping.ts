import createBidi from "bidi-js";
import type { Glyph } from "fontkit";
import { once } from "../collections.js";
import type { Point } from "../dsl/library/paths/arc.js";
import { isRecord, reject } from "../dsl/validate/check.js";
import { decoding, type Font, type FontOptions } from "./font.js";

/** A line of glyphs from left to right, in ems from its start. */
export interface Line {
  readonly glyphs: readonly { readonly glyph: Glyph; readonly at: Point }[];
  readonly width: number;
}

/** How a line is shaped. */
export interface Shaping extends Pick<FontOptions, "features"> {
  readonly font: Font;
  readonly letterSpacing: number;
}

const bidi = once(() => (createBidi as unknown as typeof createBidi.default)());

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

/** The scripts whose letters change their forms or their order, and so must be shaped apart from Latin and each other. */
const SCRIPTS = "Arab Beng Deva Gujr Guru Hang Hebr Khmr Knda Mlym Mong Mymr Nkoo Orya Sinh Syrc Taml Telu Thai Tibt"
  .split(" ")
  .map((script) => new RegExp(`\\p{Script=${script}}`, "u"));

/** Scripts whose letters are joined, and so are never spaced apart. */
const CURSIVE = /[\p{Script=Arab}\p{Script=Syrc}\p{Script=Nkoo}\p{Script=Mong}]/u;

function checkGlyphs(caller: string, { face, name }: Font, line: string): string {
  const has = (letter: string): boolean =>
    face.hasGlyphForCodePoint(letter.codePointAt(0) as number) || INVISIBLE.test(letter);
  return [...line.normalize("NFC")]
    .map((letter) => {
      // A font may have a letter and its accent, but not the two as one.
      const found = [letter, letter.normalize("NFD")].find((form) => [...form].every(has));
      if (found) return found;
      const code = (letter.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
      throw new Error(
        `${caller}: ${name} has no glyph for ${JSON.stringify(letter)} (U+${code}). Leave it out, or pass a font that has it.`,
      );
    })
    .join("");
}

/** Text of one direction and one script. */
interface Run {
  text: string;
  readonly level: number;
  readonly start: number;
  script?: number;
}

/** A line's runs from left to right, by Unicode's bidirectional algorithm. */
function visualRuns(line: string): Run[] {
  const embedding = bidi().getEmbeddingLevels(line);
  const runs: Run[] = [];
  for (const { 0: letter, index: start } of line.matchAll(/./gsu)) {
    const [level, last] = [embedding.levels[start], runs[runs.length - 1]];
    const script = /\p{L}/u.test(letter) ? SCRIPTS.findIndex((pattern) => pattern.test(letter)) : undefined;
    const shown = (level % 2 && bidi().getMirroredCharacter(letter)) || letter;
    if (last?.level === level && (last.script ?? script) === (script ?? last.script))
      Object.assign(last, { text: last.text + shown, script: last.script ?? script });
    else runs.push({ text: shown, level, start, script });
  }
  const order = bidi().getReorderedIndices(line, embedding);
  return runs.sort((a, b) => order.indexOf(a.start) - order.indexOf(b.start));
}

/** Chooses and places the glyphs of one line. */
export function shaped(caller: string, line: string, { font, features = {}, letterSpacing }: Shaping): Line {
  if (!isRecord(features)) reject(`${caller}: features`, "an object such as { liga: false }", features);
  for (const [tag, value] of Object.entries(features))
    if (tag.length !== 4 || !(typeof value === "boolean" || Number.isInteger(value)))
      reject(
        `${caller}: each feature`,
        "a tag of four letters, with true, false or a whole number",
        `${tag}: ${value}`,
      );
  const { face } = font;
  const em = face.unitsPerEm;
  // As in CSS, letters that are spaced apart are not joined into ligatures.
  const wanted = letterSpacing ? { liga: false, clig: false, ...features } : features;
  const glyphs: Line["glyphs"][number][] = [];
  let pen = 0;
  for (const { text, level } of visualRuns(checkGlyphs(caller, font, line))) {
    const run = decoding(
      caller,
      "layout tables",
      () => face.layout(text, { ...wanted }, null, null, level % 2 ? "rtl" : "ltr"),
      "Turn off what they hold, as with features: { liga: false }, or use another copy of the font",
    );
    const isJoined = CURSIVE.test(text);
    for (const [at, { xAdvance, xOffset, yOffset }] of run.positions.entries()) {
      if (xAdvance && pen && !(at > 0 && isJoined)) pen += letterSpacing;
      glyphs.push({ glyph: run.glyphs[at], at: [pen + xOffset / em, yOffset / em] });
      pen += xAdvance / em;
    }
  }
  return { glyphs, width: pen };
}
