import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  compile,
  cube,
  hash,
  layers,
  param,
  render,
  sdf,
  sphere,
  sprite,
  texture,
  time,
  toGLSL,
  uv,
  vec4,
} from "isoshade";
import { readSVG } from "isoshade/svg";
import { digits, text } from "isoshade/text";
import { expect, it } from "vitest";
import { ROOT } from "../support/cli.js";
import { differingPixels, expectAgreement, expectIdentical } from "../support/compare.js";
import { expectEnginesAgree } from "../support/engine.js";
import { onEachDriver, onFirefox } from "../support/gpu.js";
import { paragraph, randomPath, wavyRing } from "../support/paths.js";
import { randomSource, seeded } from "../support/seeded.js";
import { thinAndTouching } from "../support/thin.js";

const { seed } = seeded(0);
const textures = { noise: render(vec4(hash(uv), uv, hash(uv, 2)), { width: 300, height: 40 }) };
const FRAME = { width: 16, height: 10, time: 0.7, textures };

const path = sdf.path(randomPath(seed, { commands: 3, closes: 0.5, steps: 1 }).d);
const artwork = async (name) =>
  (await readSVG(readFileSync(join(ROOT, `test/artwork/files/${name}-style.svg`)))).picture;
const both = (shape) => vec4(shape.distance(), shape.mask(), 0, 1);

const PICTURES = [
  [
    "thin and touching shapes",
    vec4(
      both(thinAndTouching(randomSource(seed), 0.1)).xy,
      sdf.repeat(0.07, sdf.circle(0.02)).stroke("red", 0.01).a,
      1,
    ),
  ],
  ["a path", vec4(both(path).xy, path.stroke("red").a, 1)],
  [
    "a path that is trimmed and dashed",
    both(path.trim(0.1, time).dash([0.3, 0.1], time).outline(0.1, { cap: "square", join: "miter" })),
  ],
  ["digits", both(digits(time.mul(-77), { decimals: 1, size: param("size", 1) }))],
  ["an SVG with gradients and a mask", await artwork("figma")],
  [
    "a minified, turned sprite before two solids",
    layers([sphere("red"), cube(uv.x, { rotation: [1, 2, 3] }), sprite(texture("noise"), { size: 0.3, angle: time })]),
  ],
  ["the glow of a cut", sdf.box(1).subtract(sdf.circle(0.5).translate(0.5, 0.2)).glow("red", 1)],
];

const LARGE = [
  ["a path of 10,000 segments", sdf.path(`M${wavyRing(10_000).join(" ")}Z`).fill("gold")],
  ["1,000 glyphs", text(paragraph(24), { size: 0.066 }).scale(6).fill("gold")],
];

function declare(gpu) {
  it.each(PICTURES)("%s agrees", (_, picture) => expectAgreement(gpu, picture, FRAME));

  it.each(LARGE)("%s agrees, in a renderer and as an export with its data texture", async (_, picture) => {
    const frame = { width: 48, height: 32 };
    const { data: expected } = render(picture, frame);
    expect(new Set(expected).size).toBeGreaterThan(20);
    expectIdentical(await gpu.read(picture, frame), expected);
    for (const target of ["webgl2", "webgl1"]) {
      const { fragment, data } = compile(picture, { target, alpha: "straight" });
      const drawn = await gpu.paste(fragment, frame, { [data.name]: data.image });
      expect(differingPixels(drawn, expected, target === "webgl1" ? 12 : 0)).toBe(0);
    }
  });
}

onEachDriver("artwork", declare);
onFirefox("artwork", declare);

it.each(PICTURES)("the fast engine draws %s as the reference does", (_, picture) =>
  expectEnginesAgree(picture, { ...FRAME, width: 400, height: 300, region: { x: 150, y: 70, width: 36, height: 20 } }),
);

it("toGLSL hands its data texture to onData, and refuses to lose it", () => {
  const [, picture] = LARGE[0];
  const handed = [];
  expect(toGLSL(picture, { onData: (data) => handed.push(data) })).toContain("uniform highp sampler2D u_data;");
  expect(handed.map(({ name }) => name)).toEqual(["u_data"]);
  expect(() => toGLSL(picture)).toThrow(/at most 2048 rows.*onData/);
});
