import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Path2D } from "@napi-rs/canvas";
import { Resvg } from "@resvg/resvg-js";
import { bake, evaluate, render, sdf } from "isoshade";
import { readSVG } from "isoshade/svg";
import { describe, expect, it } from "vitest";
import { ROOT } from "../support/cli.js";
import { randomPath } from "../support/paths.js";
import { seeded } from "../support/seeded.js";
import { expectAlike, skiaAlpha } from "../support/skia.js";

const FRAME = { width: 96, height: 96 };

const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">\n${body}</svg>`;
const fileOf = (name) => readFileSync(join(ROOT, `test/artwork/files/${name}-style.svg`), "utf8");
const bytesOf = async (file) => render((await readSVG(file)).picture, FRAME).data;

/** For each pixel, the most that a premultiplied channel differs from resvg's. */
async function errorsBesideResvg(file) {
  const ours = await bytesOf(file);
  const { pixels } = new Resvg(file, {
    fitTo: { mode: "width", value: 96 },
    font: { loadSystemFonts: false },
  }).render();
  expect(pixels.some(Boolean)).toBe(true);
  return Array.from({ length: 96 * 96 }, (_, at) =>
    Math.max(
      ...[0, 1, 2, 3].map(
        (lane) => Math.abs(ours[4 * at + lane] * (lane < 3 ? ours[4 * at + 3] / 255 : 1) - pixels[4 * at + lane]) / 255,
      ),
    ),
  );
}

describe("beside resvg", () => {
  it.each(["lucide-static/icons", "bootstrap-icons/icons", "@twemoji/svg"])(
    "70 icons of %s have at most a corner pixel off by over 0.4",
    async (set) => {
      const folder = join(ROOT, "node_modules", set);
      const names = readdirSync(folder)
        .filter((name) => name.endsWith(".svg"))
        .sort();
      for (let at = 0; at < 70; at++) {
        const name = names[Math.floor((at * names.length) / 70)];
        const errors = await errorsBesideResvg(readFileSync(join(folder, name), "utf8"));
        expect(errors.filter((error) => error > 0.4).length, name).toBeLessThanOrEqual(1);
      }
    },
  );

  const squares = Array.from(
    { length: 400 },
    (_, at) =>
      `<rect x="${(at % 20) * 4}" y="${Math.floor(at / 20) * 4}" width="3" height="3" fill="${["red", "#06c"][(at >> 3) % 2]}"/>`,
  );

  it.each([
    ...["figma", "inkscape", "illustrator"].map((name) => [`a file in the style of ${name}`, fileOf(name)]),
    ["400 squares in runs of two colours", svg(`<g transform="scale(${100 / 96})">${squares.join("")}</g>`)],
    [
      "a mask with a black hole",
      svg(
        '<mask id="m"><rect width="99" height="99" fill="#ccc"/><circle cx="50" cy="50" r="20"/></mask><rect x="9" y="9" width="80" height="80" fill="red" mask="url(#m)"/>',
      ),
    ],
    [
      "a clip in a box's units, with a clip of its own",
      svg(
        '<clipPath id="a"><rect width="60" height="99"/></clipPath><clipPath id="b" clipPathUnits="objectBoundingBox" clip-path="url(#a)"><circle cx=".5" cy=".5" r=".5"/></clipPath><rect x="9" y="20" width="80" height="50" clip-path="url(#b)"/>',
      ),
    ],
  ])("%s matches", async (_, file) => {
    const errors = await errorsBesideResvg(file);
    expect(Math.max(...errors)).toBeLessThan(0.4);
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.02);
  });
});

const { seed, numRuns } = seeded(18);

it.each(Array.from({ length: numRuns }, (_, at) => at))("random stroke %i matches Skia's", async (at) => {
  const { d } = randomPath(seed + at, { commands: 4, closes: 0.5, steps: 1 });
  const [cap, join, dashes] = [
    ["round", "butt", "square"][at % 3],
    ["round", "miter", "bevel"][Math.floor(at / 3) % 3],
    at % 2 ? [23, 9] : [],
  ];
  const { shape } = await readSVG(
    svg(
      `<path d="${d}" fill="none" stroke="red" stroke-width="4" stroke-linecap="${cap}" stroke-linejoin="${join}" stroke-dasharray="${dashes}"/>`,
    ),
  );
  const expected = skiaAlpha(FRAME, 0.96, [0, 0], (context) => {
    context.setLineDash(dashes);
    Object.assign(context, { lineWidth: 4, lineCap: cap, lineJoin: join, miterLimit: 4 }).stroke(new Path2D(d));
  });
  // Skia measures a curve roughly, so its dashes drift, and it has its own way with a bend that is tighter than the pen.
  expectAlike(bake(shape.mask(), FRAME).data, expected, 0.4, dashes.length > 0 ? 40 : 4);
});

it("the shape is all that is painted, with a true distance and no inner edge", async () => {
  const { shape } = await readSVG(
    svg(
      '<rect x="10" y="10" width="40" height="80" fill="red"/><path d="M70 10V90" stroke="blue" stroke-width="40"/><circle cx="150" r="9"/>',
    ),
  );
  expect(Math.max(...bake(shape.distance().sub(sdf.box(1.6).distance()).abs(), FRAME).data)).toBeLessThan(1e-5);
  const masked = await readSVG(
    svg(
      '<mask id="m"><rect width="99" height="99" fill="#fff"/><circle cx="50" cy="50" r="20"/></mask><rect width="99" height="99" mask="url(#m)"/>',
    ),
  );
  expect(evaluate(masked.shape.distance([0, 0]))).toBeCloseTo(0.4, 3);
});

it("a marker takes the paint of its path, as Inkscape's arrows do", async () => {
  const marker = '<marker id="m" overflow="visible"><circle r="9" style="fill:context-stroke"/></marker>';
  const { picture } = await readSVG(svg(`${marker}<path d="M9 9L50 50" stroke="#f0f" marker-end="url(#m)"/>`));
  expect(evaluate(picture, { position: [0.1, 0] })).toEqual([1, 0, 1, 1]);
});

it("a background is drawn, and what cannot be seen is not refused", async () => {
  const file =
    '<svg viewBox="0 0 9 9" style="background-color:navy"><g opacity="0"><text>Hi</text></g><flowRoot><flowPara/></flowRoot></svg>';
  expect(new Set(new Uint32Array((await bytesOf(file)).buffer))).toEqual(new Set([0xff800000]));
});

it("a picture of 900 curved fills, each of its own colour, draws", async () => {
  const blobs = Array.from({ length: 900 }, (_, at) => {
    const { d } = randomPath(at, { commands: 3, subpaths: 1, steps: 1 });
    return `<path d="${d}" fill="#${(4096 + at * 3).toString(16).slice(1)}" transform="translate(${(at % 10) * 8} ${((at * 7) % 11) * 7}) scale(.3)"/>`;
  });
  const errors = await errorsBesideResvg(svg(blobs.join("")));
  expect(errors.filter((error) => error > 0.4).length / errors.length).toBeLessThan(0.02);
});

it("a mask by alpha ignores its colour", async () => {
  const { picture } = await readSVG(
    svg(
      '<mask id="m" style="mask-type:alpha"><rect width="99" height="99" fill-opacity=".5"/></mask><rect width="99" height="99" fill="red" mask="url(#m)"/>',
    ),
  );
  expect(evaluate(picture)).toEqual([1, 0, 0, 0.5]);
});

it("a file draws the same however it was saved", async () => {
  const file = fileOf("inkscape");
  const wide = Buffer.from(`\uFEFF${file}`, "utf16le");
  const expected = await bytesOf(file);
  for (const variant of [
    `\uFEFF${file}`,
    `\n  ${file}`,
    file.replaceAll("\n", "\r\n"),
    Buffer.from(file),
    Buffer.from(file, "latin1"),
    wide,
    Buffer.from(wide).swap16(),
    file.replace(/xmlns(:xlink)?="[^"]*"/g, ""),
  ])
    expect(await bytesOf(variant)).toEqual(expected);
});

it.each([
  ['fill="rgb(255 0 0 / 50%)"', [255, 0, 0, 128]],
  ['style="fill:#00f;fill:color(srgb 1 0 0)"', [255, 0, 0, 255]],
  ['style="fill:url(&quot;#red&quot;)"', [255, 0, 0, 255]],
  ['fill="None"', [0, 0, 0, 0]],
  ['x="50" style="x:0"', [0, 0, 0, 255]],
  ['color="rebeccapurple" fill="currentcolor"', [102, 51, 153, 255]],
  ['x="-99" style="transform:translate(99px,0)"', [0, 0, 0, 255]],
])("CSS that resvg would pass over is drawn: %s", async (attributes, colour) => {
  const bytes = await bytesOf(
    svg(
      `<linearGradient id="red"><stop stop-color="red"/></linearGradient><rect width="99" height="99" ${attributes}/>`,
    ),
  );
  expect([...bytes.subarray(0, 4)]).toEqual(colour);
});

const SQUARE = 'width="9" height="9"';
const doubling = Array.from(
  { length: 30 },
  (_, at) => `<g id="g${at + 1}"><use href="#g${at}"/><use href="#g${at}"/></g>`,
).join("");

it.each([
  ['<text id="label">Hi</text>', /<text id="label"> at line 2, column 1\. Convert the text to outlines/],
  ['<defs><text id="t">Hi</text></defs><use href="#t"/>', /<text id="t"> at line 2/],
  [`<image href="photo.png" ${SQUARE}/>`, /<image> at line 2.*texture/],
  [`<foreignObject ${SQUARE}/>`, /<foreignObject> at line 2/],
  [
    `<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><rect ${SQUARE} filter="url(#f)"/>`,
    /<filter id="f"> at line 2.*\.shadow\(\)/,
  ],
  [`<rect ${SQUARE} style="filter:blur(1px)"/>`, /filter: blur\(1px\) in <rect> at line 2/],
  [
    `<pattern id="p" ${SQUARE}><rect ${SQUARE}/></pattern><rect ${SQUARE} fill="url(#p)"/>`,
    /<pattern id="p"> at line 2/,
  ],
  [`<rect ${SQUARE}><animate attributeName="x"/></rect>`, /<animate> at line 2/],
  [`<rect ${SQUARE} style="mix-blend-mode:multiply"/>`, /mix-blend-mode: multiply in <rect>/],
  [`<rect ${SQUARE} fill="var(--ink)"/>`, /fill: var\(--ink\) in <rect>.*plain CSS colour/],
  [`<rect ${SQUARE} transform="turn(3)"/>`, /transform: turn\(3\) in <rect>/],
  [`<clipPath id="c"><text>Hi</text></clipPath><rect ${SQUARE} clip-path="url('#c')"/>`, /<text> at line 2/],
  ['<circle r="9" pathLength="100" stroke="red" stroke-dasharray="75 100"/>', /pathLength in <circle>/],
  [`<rect ${SQUARE} fill="url(#gone)"/>`, /Nothing in the file has that id/],
  ["<style>rect{width:9px}</style>", /width:9px in <style>/],
  ["<style>@media (prefers-reduced-motion: no-preference){}</style>", /@media in <style>/],
  ['<circle r="big"/>', /r: big in <circle> at line 2/],
  ["<style>rect:not(.a){fill:red}</style>", /the selector rect:not\(\.a\) in <style>/],
  ['<style>@import "more.css";</style>', /@import in <style>/],
  ["<style>rect{fill:red</style>", /CSS in <style> at line 2.*malformed/],
  ['<use href="other.svg#icon"/>', /<use> at line 2.*other\.svg#icon.*nothing outside it is loaded/],
  [`<rect ${SQUARE} fill="url(other.svg#g)"/>`, /Nothing outside the file is loaded/],
  [
    '<path id="leaf" d="M0 0L5 5 Q"/>',
    /the d of <path id="leaf"> at line 2, column 1 is not SVG path data at character 10/,
  ],
  ["<g>\n<rect></g>", /not well-formed XML at line 3/],
  ['<g id="a"><use href="#a"/></g>', /uses itself/],
  [`${"<g>".repeat(5000)}${"</g>".repeat(5000)}`, /over 200 elements deep/],
  [`<g id="g0"/>${doubling}`, /over 100000 elements/],
  ['<path d="M0 0H99" stroke="red" stroke-dasharray="0.0001"/>', /over 100000 dashes/],
])("what cannot be drawn is refused, with its place: %#", (body, message) =>
  expect(readSVG(svg(body))).rejects.toThrow(message),
);

it.each([["logo.svg"], [undefined], ["<html><svg/></html>"]])("%s is refused as no SVG file", (file) =>
  expect(readSVG(file)).rejects.toThrow(/readSVG: the (argument|root element) must be/),
);
