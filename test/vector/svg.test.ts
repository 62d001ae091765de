import { readFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import {
  cycle,
  deserialize,
  fn,
  hsv,
  layers,
  linearGradient,
  loop,
  magnify,
  noise,
  param,
  pick,
  position,
  px,
  render,
  sdf,
  serialize,
  sprite,
  texture,
  time,
  vec4,
} from "isoshade";
import { readSVG, toSVG } from "isoshade/svg";
import { text } from "isoshade/text";
import { SVGPathData } from "svg-pathdata";
import { describe, expect, it } from "vitest";
import { parseLevels } from "../../src/vector/levels.js";
import { OUTLINES } from "../support/outlines.js";
import { supplier } from "../support/scenes.js";

const SIZE = { width: 200, height: 150 };

/** How many pixels of resvg's drawing differ from the render by over 0.4 in a premultiplied channel. */
function pixelsOff(picture, options = {}) {
  const frame = { ...SIZE, ...options };
  const { pixels } = new Resvg(toSVG(picture, frame), { font: { loadSystemFonts: false } }).render();
  const { data } = render(picture, frame);
  const isOff = (at) => Math.abs(pixels[at] - (at % 4 < 3 ? (data[at] * data[at | 3]) / 255 : data[at])) > 0.4 * 255;
  let off = 0;
  for (let at = 0; at < data.length; at += 4) off += Number([0, 1, 2, 3].some((channel) => isOff(at + channel)));
  return off;
}

/** The subpaths of a file, each as its commands, by another library's parser. */
function subpathsOf(svg) {
  const data = [...svg.matchAll(/ d="([^"]*)"/g)].map(([, d]) => d).join("");
  return data.split(/(?=M)/).map((d) => new SVGPathData(d).commands);
}

const kindsOf = (commands) => commands.map(({ type }) => ({ 2: "M", 16: "L", 32: "C", 1: "Z" })[type]).join("");

/** Twenty points along each piece. */
function pointsOn(commands) {
  return commands.flatMap((to, at) => {
    const from = commands[at - 1];
    if (!from || to.x === undefined) return [];
    const along = (axis, t) =>
      to.x1 === undefined
        ? from[axis] + (to[axis] - from[axis]) * t
        : (1 - t) ** 3 * from[axis] +
          3 * (1 - t) * t * ((1 - t) * to[`${axis}1`] + t * to[`${axis}2`]) +
          t ** 3 * to[axis];
    return Array.from({ length: 20 }, (_, step) => [along("x", step / 19), along("y", step / 19)]);
  });
}

const disc = sdf.circle(0.5);
const hatching = sdf.union(Array.from({ length: 7 }, (_, at) => sdf.segment([-2, at / 4 - 1], [2, at / 4 - 0.5])));
const petal = fn("petal", ["float turn"], (turn) =>
  disc
    .scale(0.4)
    .translate(0.6, 0)
    .rotate(turn)
    .fill(hsv(turn.div(7), 1, 1)),
);
const fox = await readSVG(readFileSync("node_modules/@twemoji/svg/1f98a.svg"));

describe("resvg draws what render does", () => {
  it.each(Object.keys(OUTLINES).map((name, at) => [name, at]))("%s", (name, at) => {
    const shape = supplier(at + 1, 0).shape(name);
    const stroke = shape.stroke("crimson", [0.01, 0.03, 0.1][at % 3]);
    expect(pixelsOff(stroke.over(shape.fill("navy")), { width: 96, height: 96 })).toBe(0);
  });

  it.each(
    Object.entries({
      "a shape that runs off the page": sdf.circle(1.2).subtract(disc).fill("red"),
      "translucent layers, faded as one": disc
        .fill("#08f8")
        .over(sdf.box(0.8).translate(0.4, 0).fill("gold"))
        .opacity(0.6),
      "a fade of a colour whose alpha is above 1": vec4(1, 0, 0, 3).opacity(0.3).over("white"),
      "hatching in a clip": hatching.stroke("black", 0.05).clip(sdf.heart(1.5)).over("pink"),
      "a broad stroke of a cut": disc.subtract(sdf.box(0.6).translate(0.5, 0)).stroke("black", 0.2),
      "a broad stroke of a speck": sdf.star(5, 0.02).stroke("black", 0.4),
      "a stroke of a point": sdf.circle(0).stroke("black", 0.4),
      "lines that merge": sdf
        .repeat([4, 0.015], sdf.segment([-0.3, 0], [0.3, 0]), { count: [1, 20] })
        .stroke("black", 0.03),
      "a stroke of a seam": sdf.box(0.6).translate(0.3, 0).mirrorX().stroke("black", 0.04),
      "a warped stroke": disc.warp((p) => noise.warp(noise.perlin, p.mul(2)).div(2)).stroke("black", 0.04),
      "flat caps and dashes": sdf.path("M0 0L10 10L20 0").dash([0.3, 0.2]).stroke("black", 0.1, { cap: "butt" }),
      text: text("Bög 8", { size: 0.7 }).fill("black"),
      layers: layers([
        "#123",
        disc.fill("gold"),
        { picture: sdf.box(0.8).translate(0.3, 0.3).fill("#f008"), depth: 1 },
      ]),
      "a turned, tinted sprite": sprite(sdf.circle(1.2).fill("gold").over("navy"), {
        size: 1,
        angle: 0.4,
        tint: "#f8f8",
      }),
      "a closer look": magnify(sdf.star(5, 0.4).stroke("black"), 3, [0.1, 0.2]),
      "a loop over a fn": loop(6, vec4(0), (below, turn) => petal(turn).over(below)),
      "a mix by a mask": vec4("navy").mix("gold", disc.mask()),
      "a mask as a picture": disc.mask().max(sdf.box([2, 0.2]).mask()),
      "a picture times a mask": vec4("gold")
        .mul(disc.mask())
        .over(disc.mask().mul(sdf.box(0.4).fill("red").over("blue")).opacity(0.5)),
      "a stroke that crosses the page": sdf.halfPlane().rotate(0.3).stroke("black", 0.05),
      "an SVG's picture": fox.picture,
    }),
  )("%s, also after serialize", (_, picture) => {
    expect(pixelsOff(picture)).toBe(0);
    expect(toSVG(deserialize(serialize(picture)), { width: 32, tolerance: 0.2 })).toBe(
      toSVG(picture, { width: 32, tolerance: 0.2 }),
    );
  });

  it("at the time and with the params that it is given", () => {
    const star = sdf.star(5, param("radius", 0.3)).rotate(cycle(9)).fill(param("ink", "red"));
    const picture = time
      .greaterThan(1)
      .select(star, 0)
      .over(sdf.box(px(20)).fill("blue"));
    expect(pixelsOff(picture, { time: 4, params: { radius: 0.9, ink: "lime" } })).toBe(0);
  });

  it("where a colour is picked from a table by the place", () => {
    const bands = pick(position.y.add(1).mul(2), ["red", "#0f08", "blue", "gold"]);
    expect(pixelsOff(bands, { height: 160 })).toBe(0);
  });

  it("where a condition has whole pixels on one side", () => {
    const picture = position.x.lessThan(0).and(position.y.mul(2).floor().lessThanEqual(0)).select("red", "blue");
    expect(pixelsOff(picture, { height: 160 })).toBe(0);
  });
});

describe("the curves", () => {
  it("of a five-pointed star are its ten corners", () => {
    const [commands, ...more] = subpathsOf(toSVG(sdf.star(5, 0.9, 0.4)));
    expect([kindsOf(commands), more]).toEqual(["MLLLLLLLLLZ", []]);
    for (let corner = 0; corner < 10; corner++) {
      const [radius, angle] = [256 * (corner % 2 ? 0.4 : 0.9), (corner * Math.PI) / 5];
      const gaps = commands
        .slice(0, 10)
        .map(({ x, y }) => Math.hypot(x - 256 - radius * Math.sin(angle), y - 256 + radius * Math.cos(angle)));
      expect(Math.min(...gaps)).toBeLessThan(0.02);
    }
  });

  it.each([
    ["a rounded box", sdf.box([1.2, 0.8], 0.1), /^M(CL){3}CZ$/],
    ["a polygon of 40 sides", sdf.regularPolygon(40, 0.8), /^ML{39}Z$/],
    ["two boxes that touch", sdf.box(0.5).translate(0.25, 0).mirrorX(), /^MLLLZ$/],
    ["a flush cut", sdf.box(1).subtract(sdf.box([0.5, 1]).translate(0.25, 0)), /^MLLLZ$/],
    ["a ring", sdf.ring(0.6, 0.2), /^(MC{3,5}Z){2}$/],
    ["a segment's stroke", sdf.segment([-0.5, 0], [0.5, 0.2]).stroke("black"), /^ML$/],
    ["a star's stroke", sdf.star(5, 0.8).stroke("black"), /^ML{9}Z$/],
    ["a grid's stroke", sdf.segment([-0.5, 0.2], [0.5, 0.2]).mirrorY().mirror(0.6).stroke("black", 0.005), /^(ML){4}$/],
  ])("of %s are few", (_, source, pattern) => {
    expect(subpathsOf(toSVG(source)).map(kindsOf).join("")).toMatch(pattern);
  });

  it.each([
    ["the stroke of boxes that touch", sdf.repeat(0.5, sdf.box(0.5)).stroke("black"), {}, /^(ML){8}$/],
    ["the level of a box that fills the page", sdf.box(2), { levels: [0] }, /^MLLLZ$/],
    ["a level at a jump", position.length().mul(1.25).floor(), { levels: [0.5] }, /^MC{3,5}Z$/],
    ["a level at a clamp's top", position.length().min(0.8), { levels: [0.8] }, /^MC{3,5}Z$/],
    ["a level at a clamp's floor", position.length().max(0.8), { levels: [0.8] }, /^MC{3,5}Z$/],
    ["a mask at a jump", position.length().mul(1.25).floor().lessThanEqual(0).select("red", 0), {}, /^MC{3,5}Z$/],
  ])("of %s are few", (_, source, options, pattern) => {
    const svg = toSVG(source, { width: 48, tolerance: 0.1, ...options });
    expect(subpathsOf(svg).map(kindsOf).join("")).toMatch(pattern);
  });

  it("of a stroke that is cut off where its shape changes are an outline, with no round ends", () => {
    const halves = position.x.lessThan(0).select(disc, sdf.box(1.6));
    expect(toSVG(halves.stroke("red", 0.2), { width: 100, tolerance: 0.2 })).toMatch('<path fill="#ff0000"');
  });

  it("of a stroke with a narrow notch are a pen's", () => {
    expect(toSVG(text("Hamburg", { size: 0.4 }).stroke("black", 0.006))).toMatch('fill="none"');
  });

  it.each([1, 0.1, 0.01])("stay within a tolerance of %f", (tolerance) => {
    const [commands] = subpathsOf(toSVG(sdf.circle(0.75), { tolerance }));
    const strays = pointsOn(commands).map(([x, y]) => Math.abs(Math.hypot(x - 256, y - 256) - 192));
    expect(Math.max(...strays)).toBeLessThan(tolerance);
    expect(commands.length).toBeLessThan(10);
  });

  it("keep a bar that is a tenth of a pixel wide", () => {
    const [commands, ...more] = subpathsOf(toSVG(sdf.box([0.5, px(0.1)]).rotate(0.3)));
    const area = commands
      .slice(0, -1)
      .reduce((sum, a, at, all) => sum + (a.x * all.at(at - 1).y - a.y * all.at(at - 1).x) / 2, 0);
    expect(more).toEqual([]);
    expect(Math.abs(area)).toBeCloseTo(12.8, 0);
  });

  it("follow a float's levels, and end at the page's edge", () => {
    const svg = toSVG(position.x.mul(position.y), { levels: [0.25, 9], lineWidth: 2, colour: "red" });
    const lines = subpathsOf(svg);
    expect(svg).toMatch(/<g fill="none" stroke="#ff0000" stroke-width="2"/);
    expect(lines.map(kindsOf)).toEqual([expect.stringMatching(/^MC+$/), expect.stringMatching(/^MC+$/)]);
    for (const [x, y] of lines.flatMap(pointsOn)) {
      const [u, v] = [x - 256, 256 - y];
      expect(Math.abs(u * v - 0.25 * 256 ** 2) / Math.hypot(u, v)).toBeLessThan(0.1);
    }
    for (const line of lines)
      for (const { x, y } of [line[0], line.at(-1)])
        expect(Math.max(Math.abs(x - 256), Math.abs(y - 256))).toBeCloseTo(256, 1);
  });

  it("are in millimetres on paper", () => {
    const svg = toSVG(sdf.box(1), { width: "21cm", height: "4in", levels: [0] });
    expect(svg).toMatch('width="210mm" height="101.6mm" viewBox="0 0 210 101.6"');
    const corners = subpathsOf(svg)[0]
      .slice(0, 4)
      .map(({ x, y }) => [x.toFixed(2), y.toFixed(2)].join());
    expect(corners.sort()).toEqual(["130.40,25.40", "130.40,76.20", "79.60,25.40", "79.60,76.20"]);
  });
});

it("nothing to draw is an empty file, and progress is reported for each fill", () => {
  const shares = [];
  expect(toSVG(disc.translate(9, 0))).not.toMatch("<path");
  toSVG(disc.fill("red").over("blue"), { onProgress: (done) => shares.push(done) });
  expect(shares).toEqual([0.5, 1]);
});

it.each([
  [() => toSVG(disc.fill(linearGradient(position, [0, 0], [1, 0], ["red", "blue"]))), /no vector form\. A colour/],
  [() => toSVG(texture("photo").sample()), /no vector form\. A colour/],
  [() => toSVG(noise.perlin(position)), /no vector form.*trace a float at some levels/],
  [() => toSVG(layers(["red", { picture: disc.fill("blue"), blend: "add" }])), /no vector form/],
  [() => toSVG(disc.fill("red").over(disc.shadow())), /no vector form\. Something in it fades out/],
  [() => toSVG(vec4("gold").mul(disc.distance())), /no vector form/],
  [() => toSVG(disc.glow("red")), /no vector form/],
  [() => toSVG(disc, { width: "10 furlongs" }), /width must be .* mm, cm or in/],
  [() => toSVG(disc, { width: "10mm", height: 100 }), /height must be in pixels if the width is/],
  [() => toSVG(disc, { tolerance: 0 }), /tolerance must be at least/],
  [() => toSVG(disc, { levels: [] }), /levels must be an array of 1 to/],
  [() => toSVG(disc, { levels: [0, Number.NaN] }), /levels\[1\] must be a finite/],
  [() => toSVG(disc, { lineWidth: 2 }), /lineWidth is for levels/],
  [() => toSVG(disc.fill("red"), { colour: "blue" }), /colour is for a bare shape/],
  [() => toSVG(disc, { params: { size: 1 } }), /no param "size"/],
  [() => toSVG(disc, { size: 1 }), /an option must be one of/],
  [() => parseLevels("0:1"), /as in 0.2,0.5,0.8/],
  [() => parseLevels("1:0:0.1"), /as in/],
  [() => parseLevels("0,,1"), /as in/],
])("a mistake says what to change: %s", (mistake, message) => {
  expect(mistake).toThrow(message);
});

it("typed levels may be ranges", () => {
  expect(parseLevels("-1, 0.1:0.4:0.1,2:1:-1")).toEqual([-1, 0.1, 0.2, 0.3, 0.4, 2, 1]);
});
