import { readdirSync } from "node:fs";
import { alphaTest, render, time, toGLSL, uv, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";

const picture = alphaTest(vec4(uv, time, uv.x), 0.3);
const SOURCE = `import { alphaTest, time, uv, vec4 } from "isoshade";\nexport default alphaTest(vec4(uv, time, uv.x), 0.3);\n`;

it.each([
  ["picture.ts", `${SOURCE}const unused: number = 1;`],
  ["picture.js", SOURCE],
  ["picture.mjs", SOURCE],
  ["PICTURE.TS", SOURCE],
  ["saved on Windows é.ts", `\ufeff${SOURCE.replaceAll("\n", "\r\n")}`],
  ["100% #1?.js", `\ufeff${SOURCE}`],
  ["imports.ts", `export { default } from "./parts/inner.js";`],
])("render draws %s", (name, source) => {
  const { isoshade, png } = workspace({ [name]: source, "parts/inner.ts": SOURCE });
  expect(isoshade("render", name, "-o", "out/ä b.png", "--size", "7x5", "--time", "0.5", "--no-bleed")).toMatchObject({
    status: 0,
    stderr: "",
  });
  expectIdentical(png("out/ä b.png").data, render(picture, { width: 7, height: 5, time: 0.5 }).data);
});

it("a y-up ramp two rows high is 191 above 64 in the PNG, which is named after the file", () => {
  const { isoshade, png } = workspace({ "ramp.ts": `import { uv } from "isoshade"; export default uv.y;` });
  isoshade("render", "ramp.ts", "--size", "1x2");
  expect([png("ramp.png").data[0], png("ramp.png").data[4]]).toEqual([191, 64]);
});

it("export prints the shader, or writes it", () => {
  const { isoshade, text } = workspace({ "picture.ts": `${SOURCE}console.log("not GLSL");` });
  expect(isoshade("export", "picture.ts").stdout).toBe(toGLSL(picture));
  isoshade("export", "picture.ts", "--target", "webgl1", "--alpha", "straight", "-o", "picture.frag");
  expect(text("picture.frag")).toBe(toGLSL(picture, { target: "webgl1", alpha: "straight" }));
});

it.each([
  [["render", "absent.ts"], /There is no file absent\.ts/],
  [["render", "empty.ts"], /empty\.ts has no default export/],
  [["render", "vec2.ts"], /default export of vec2\.ts must be a picture/],
  [["render", "mismatch.js"], /cannot take \(vec2, vec3\)[\s\S]*at mismatch\.js:3/],
  [["render", "lacking.js"], /isoshade exports no function "simplex"/],
  [["render", "syntax.ts"], /syntax\.ts:1/],
  [["render", "utf16.ts"], /utf16\.ts:1[\s\S]*Save the file as UTF-8/],
  [["render", "good.ts", "--size", "big"], /WIDTHxHEIGHT/],
  [["render", "good.ts", "--size", "0x5"], /width must be a whole number/],
  [["export", "good.ts", "--target", "webgl1", "--precision", "exact"], /exact precision needs integers/],
  [["render", "good.ts", "-o", "good.jpg"], /end it in \.png, \.gif, \.apng or \.svg/],
  [["export", "good.ts", "-o", "good.ts"], /would overwrite a source file/],
])("%j fails with its cause, and leaves the files alone", (args, message) => {
  const files = {
    "good.ts": SOURCE,
    "empty.ts": "",
    "vec2.ts": "export default [1, 2];",
    "mismatch.js": `import { uv, vec3 } from "isoshade";\n\nexport default uv.add(vec3(1));`,
    "lacking.js": 'import { simplex } from "isoshade";\nexport default simplex(1);',
    "syntax.ts": "export default (;",
    "utf16.ts": Buffer.from(`\ufeff${SOURCE}`, "utf16le"),
    out: "kept",
  };
  const { isoshade, text, folder } = workspace(files);
  const { status, stderr } = isoshade(args[0], "-o", "out", ...args.slice(1));
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/node_modules|dist/);
  expect([status, text("out"), text("good.ts")]).toEqual([1, "kept", SOURCE]);
  expect(readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
});
