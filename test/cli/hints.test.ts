import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";

const FILES = {
  "picture.ts": 'import { uv } from "isoshade";\nexport default uv.x;',
  "shape.ts": 'import { sdf } from "isoshade";\nexport default sdf.circle(1);',
  "solid.ts": 'import { sdf3 } from "isoshade";\nexport default sdf3.sphere(1);',
};

it.each([
  ["out.gdshader", [], "godot"],
  ["Out.SHADER", [], "unity"],
  ["out.effect", [], "cocos-creator"],
  ["out.shader", ["--target", "webgl2"], "webgl2"],
])("export to %s with %j writes for %s", (output, flags, target) => {
  const { isoshade, text } = workspace(FILES);
  isoshade("export", "picture.ts", "-o", output, ...flags);
  expect(text(output)).toBe(isoshade("export", "picture.ts", "--target", target).stdout);
});

it.each([
  ["render --distance shape.ts", /Put the file first: isoshade render shape\.ts --distance/],
  ["render shape.ts --distance wide", /Write a number above 0/],
  ["export shape.ts", /must be a picture, but got a shape.*fill/],
  ["render solid.ts", /must be a picture, but got a solid.*raymarch/],
])("%s says what to do", (line, hint) => {
  expect(workspace(FILES).isoshade(...line.split(" ")).stderr).toMatch(hint);
});
