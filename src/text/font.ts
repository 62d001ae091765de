import { create, type Font as Face } from "fontkit";
import { fromBase64 } from "../base64.js";
import { once } from "../collections.js";
import { type NoMore, refuseExtra } from "../dsl/validate/arity.js";
import { checkFinite, DESCRIPTION, isRecord, reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { BASE64 } from "./inter.embedded.js";

/** A font, for `text` and `digits`. */
export class Font {
  constructor(
    /** @internal */
    readonly face: Face,
  ) {}

  get [DESCRIPTION](): string {
    return "a font (pass it to text() as the option font)";
  }

  /** Its family's name. */
  get name(): string {
    return this.face.familyName ?? "the font";
  }

  /** The axes of a variable font, by tag. */
  get axes(): Readonly<Record<string, { readonly min: number; readonly default: number; readonly max: number }>> {
    return this.face.variationAxes as never;
  }
}

/** Which font to use, and which of its forms. */
export interface FontOptions {
  /** Inter by default. */
  readonly font?: Font;
  /** Plain numbers for the axes of a variable font, as in `{ wght: 700 }`. */
  readonly variation?: Readonly<Record<string, number>>;
  /** OpenType features to turn on or off, as in `{ smcp: true, liga: false }`. Kerning and ligatures are on by default. */
  readonly features?: Readonly<Record<string, boolean | number>>;
}

const inter = once(() => new Font(create(fromBase64(BASE64)) as Face));

/** Runs something that decodes a part of a font, which happens only when that is first needed. */
export function decoding<R>(
  caller: string,
  part: string,
  decode: () => R,
  fix = "The file is damaged or cut off: get it again",
): R {
  try {
    return decode();
  } catch (cause) {
    throw new Error(`${caller}: the font's ${part} cannot be read. ${fix}.`, {
      cause,
    });
  }
}

/** The tables that every glyph needs. */
const TABLES = ["head", "hhea", "maxp", "cmap", "hmtx"];

const SIGNATURES = ["\0\x01\0\0", "true", "OTTO", "wOFF", "wOF2", "ttcf"];

/** Reads a TTF, OTF, WOFF or WOFF2 file. Of a collection, it reads the first font. */
export async function readFont(bytes: Uint8Array | ArrayBuffer, ...extra: NoMore): Promise<Font> {
  refuseExtra("readFont", extra);
  if (!ArrayBuffer.isView(bytes) && Object.prototype.toString.call(bytes) !== "[object ArrayBuffer]")
    reject(
      "readFont: the argument",
      'the bytes of a file, as from await readFile("font.ttf")',
      typeof bytes === "string" ? `${bytes}`.slice(0, 40) : bytes,
    );
  if (bytes.byteLength > LIMITS.fileBytes)
    reject("readFont: the file's size", `at most ${LIMITS.fileBytes} bytes`, bytes.byteLength);
  const copy = new Uint8Array(bytes as Uint8Array).slice();
  const signature = String.fromCharCode(...copy.subarray(0, 4));
  if (!SIGNATURES.includes(signature))
    throw new Error(
      `readFont: the file starts with ${JSON.stringify(signature)}, so it is not a TTF, OTF, WOFF or WOFF2 font.`,
    );
  const face = decoding("readFont", "header", () => {
    const read = create(copy);
    return "fonts" in read ? read.fonts[0] : read;
  });
  for (const table of TABLES) decoding("readFont", `table "${table}"`, () => Object.keys(Reflect.get(face, table)));
  decoding("readFont", "last glyph", () => face.getGlyph(face.numGlyphs - 1).path);
  return new Font(face);
}

/** The font that some options ask for, with its axes set. */
export function fontFor(caller: string, { font = inter(), variation = {} }: FontOptions): Font {
  if (!font?.face) reject(`${caller}: font`, "the result of await readFont(bytes)", font);
  if (!isRecord(variation)) reject(`${caller}: variation`, "an object such as { wght: 700 }", variation);
  for (const [tag, value] of Object.entries(variation)) {
    if (!Object.hasOwn(font.axes, tag))
      throw new Error(
        `${caller}: ${font.name} has no axis ${JSON.stringify(tag)}. It has ${Object.keys(font.axes).join(", ") || "none"}.`,
      );
    const { min, max } = font.axes[tag];
    const subject = `${caller}: variation.${tag}`;
    if (checkFinite(subject, value) < min || value > max) reject(subject, `from ${min} to ${max}`, value);
  }
  if (Object.keys(variation).length === 0) return font;
  return new Font(decoding(caller, "variations", () => font.face.getVariation(variation)));
}
