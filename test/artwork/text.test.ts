import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GlobalFonts } from "@napi-rs/canvas";
import { bake, evaluate, param, time } from "isoshade";
import { digits, readFont, text } from "isoshade/text";
import { describe, expect, it } from "vitest";
import { ROOT } from "../support/cli.js";
import { paragraph } from "../support/paths.js";
import { expectAlike, inkOf, skiaAlpha } from "../support/skia.js";

const FILES = {
  "a variable WOFF2": "inter-ui/variable/InterVariable.woff2",
  "a TTF": "source-sans/TTF/SourceSans3-It.ttf",
  "an OTF": "source-sans/OTF/SourceSans3-Semibold.otf",
  "a WOFF of a joined script": "@fontsource/lobster/files/lobster-latin-400-normal.woff",
  "a serif WOFF2": "@fontsource-variable/eb-garamond/files/eb-garamond-latin-wght-normal.woff2",
  arabic: "@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff2",
  variable: "source-sans/VF/SourceSans3VF-Upright.ttf",
  black: "source-sans/TTF/SourceSans3-Black.ttf",
};
const bytesOf = (name) => readFileSync(join(ROOT, "node_modules", FILES[name]));

const FRAME = { width: 640, height: 160 };
const EM = 22;
const maskOf = (shape, frame = FRAME) => bake(shape.mask(), frame).data;

/** Skia sets the text at 1,000 pixels and scales it down, so that nothing is hinted or snapped to a pixel. */
function bySkia(name, string, settings = {}) {
  GlobalFonts.register(bytesOf(name), name);
  return skiaAlpha(FRAME, EM / 1000, [320, 80], (context) => {
    Object.assign(context, { font: `1000px "${name}"`, textAlign: "center", ...settings });
    for (const [row, line] of string.split("\n").entries()) context.fillText(line, 0, 1250 * row - 2000);
  });
}

/** Skia chooses an optical size to suit its 1,000 pixels. */
const LARGEST = { opsz: 32 };

const set = (string, options) =>
  text(string, { size: EM / 80, anchor: "baseline", lineHeight: 1.25, ...options }).translate(0, (2 * EM) / 80);

describe("beside Skia and HarfBuzz", () => {
  it.each(Object.keys(FILES).slice(0, 5))(
    "a paragraph in %s has the same kerning, ligatures and accents",
    async (name) => {
      const font = await readFont(bytesOf(name));
      const [ours, theirs] = [
        maskOf(set(paragraph(5), { font, variation: font.axes.opsz && LARGEST })),
        bySkia(name, paragraph(5)),
      ];
      expectAlike(ours, theirs, 0.4, 2);
      expect(inkOf(ours) / inkOf(theirs)).toBeCloseTo(1, 1);
    },
  );

  it.each(["left", "right"])("lines are aligned %s", (align) => {
    const string = "To Wave\nŁódź e\u0301 q\u0323\u0302\nΩμέγα Жук";
    expectAlike(
      maskOf(set(string, { align, variation: LARGEST })),
      bySkia("a variable WOFF2", string, { textAlign: align }),
      0.4,
    );
  });

  it("Arabic is joined and runs right to left, with its numbers left to right", async () => {
    const [string, font] = ["مرحبا بالعالم ١٢٣ سلام", await readFont(bytesOf("arabic"))];
    expectAlike(maskOf(set(string, { font })), bySkia("arabic", string, { direction: "rtl" }), 0.4);
  });

  it("a variable font at its heaviest is the font of that weight", async () => {
    const heavy = set("Wave & Quartz", { font: await readFont(bytesOf("variable")), variation: { wght: 900 } });
    expectAlike(maskOf(heavy), bySkia("black", "Wave & Quartz"), 0.4);
  });
});

describe("text", () => {
  it("is centred on its capitals, and its size is the em", () => {
    const { min, max } = text("H", { size: 2.048 }).bounds();
    expect([min[0] + max[0], min[1], max[1]].map((value) => Math.round(value * 1000) + 0)).toEqual([0, -745, 745]);
    expect(text("H\r\nH", { size: 2.048, lineHeight: 1, anchor: "top" }).bounds().min[1]).toBeCloseTo(-1.49 - 2.048, 4);
    expect(text("H", { size: param("size", 1) }).bounds({ params: { size: 2.048 } }).max[1]).toBeCloseTo(0.745, 4);
  });

  it("has no edge where a variable font's contours overlap", () => {
    // The middle of a plus sign is as deep as the corner between its arms is far.
    const plus = text("+", { size: 2, variation: { wght: 800 } });
    const { min, max } = plus.bounds();
    const depthAt = (x) => -evaluate(plus.distance([x, (min[1] + max[1]) / 2]));
    expect(depthAt((min[0] + max[0]) / 2) / depthAt(max[0] * 0.65)).toBeCloseTo(Math.SQRT2, 1);
  });

  it("spaces its letters, and turns features on and off", () => {
    const widthOf = (options) => 2 * text("HAVH", { size: 1, ...options }).bounds().max[0];
    expect(widthOf({ letterSpacing: 0.1 }) - widthOf({})).toBeCloseTo(0.3, 4);
    expect(widthOf({ features: { kern: false } })).toBeGreaterThan(widthOf({}) + 0.03);
  });

  it.each(["", " \n "])("of nothing (%j) draws nothing", (string) => {
    expect(inkOf(bake(text(string).trim(0, 1).stroke("red").over(text(string).fill("red")).a, FRAME).data)).toBe(0);
  });

  it.each([
    [() => text("a 猫"), /Inter Variable has no glyph for "猫" \(U\+732B\)/],
    [() => text(time), /for a number that changes, use digits/],
    [() => text("a", { font: "Arial" }), /font must be the result of await readFont/],
    [() => text("a", { variation: { wdth: 80 } }), /no axis "wdth". It has opsz, wght/],
    [() => text("a", { variation: { wght: 1000 } }), /wght must be from 100 to 900/],
    [() => text("a", { align: "middle" }), /align must be one of/],
    [() => text("a".repeat(20_001)), /at most 20000/],
    [() => digits(1, { decimals: 7 }), /decimals must be a whole number from 0 to 6/],
  ])("is refused with the cause: %s", (make, message) => expect(make).toThrow(message));
});

describe("readFont", () => {
  it.each(Object.keys(FILES).slice(0, 4))("refuses %s that is cut off", async (name) => {
    const bytes = bytesOf(name);
    for (const length of [8, 300, bytes.length >> 1])
      await expect(readFont(bytes.subarray(0, length))).rejects.toThrow(
        /readFont: the font's .* is damaged or cut off/,
      );
  });

  it("refuses what is no font, and takes an ArrayBuffer", async () => {
    await expect(readFont(Buffer.from("<!doctype html>"))).rejects.toThrow(/starts with "<!do"/);
    await expect(readFont("font.ttf")).rejects.toThrow(/the bytes of a file/);
    expect((await readFont(new Uint8Array(bytesOf("a TTF")).buffer)).name).toBe("Source Sans 3");
  });
});

describe("digits", () => {
  const frame = { width: 320, height: 64 };
  it.each([
    [
      {},
      [
        [0, "0"],
        [7.5, "8"],
        [-0.2, "0"],
        [-40, "-40"],
        [1_234_567, "1234567"],
        [9_080_706, "9080706"],
        [1e9, "9999999"],
      ],
    ],
    [
      { decimals: 2, align: "right" },
      [
        [0.05, "0.05"],
        [-3.5149, "-3.51"],
        [99.999, "100.00"],
        [-12_345.67, "-12345.67"],
      ],
    ],
    [
      { pad: 3, decimals: 1, align: "left" },
      [
        [4.2, "004.2"],
        [-1000, "-1000.0"],
      ],
    ],
  ])("with %j shows each value as text does, from one shape", (options, cases) => {
    const shape = digits(param("value", 0), { size: 0.8, ...options });
    for (const [value, string] of cases) {
      const expected = text(string, {
        size: 0.8,
        align: options.align,
        features: { tnum: true, kern: false, calt: false },
      });
      expectAlike(maskOf(shape, { ...frame, params: { value } }), maskOf(expected, frame), 0.1);
      const [outer, inner] = [shape.bounds({ params: { value } }), expected.bounds()];
      for (const axis of [0, 1])
        expect(Math.min(inner.min[axis] - outer.min[axis], outer.max[axis] - inner.max[axis])).toBeGreaterThan(-1e-3);
    }
  });
});
