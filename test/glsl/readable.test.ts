import { readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, fn, gradient, loop, mat3, noise, param, pick, position, sdf, time, toGLSL, uv } from "isoshade";
import { describe, expect, it } from "vitest";
import { ROOT, workspace } from "../support/cli.js";
import { CROWDS, stars } from "../support/crowds.js";
import { EXAMPLES, namedExample } from "../support/examples.js";

const PRECISIONS = ["native", "exact"];
const SAMPLING = ["sampleOffset", "probeFill", "vote", "isFillDone", "coverage"];
const native = (picture, options) => toGLSL(picture, { precision: "native", ...options });
const count = (text, part) => text.split(part).length - 1;
const mainOf = (text) => /void main\(\) \{\n(.*)\n\}/s.exec(text)[1].split("\n");
const functionsOf = (text) =>
  [...text.matchAll(/^\w+ (\w+)\(.*\) \{/gm)].map(([, name]) => name).filter((name) => !SAMPLING.includes(name));

function exported(source, ...flags) {
  const { stdout, stderr } = workspace({ "picture.ts": source }).isoshade("export", "picture.ts", ...flags);
  expect(stderr).toBe("");
  return stdout;
}

const exampleExport = (name, precision) =>
  exported(readFileSync(join(ROOT, `examples/${name}.ts`)), "--precision", precision);

it.each([
  ["face", "native"],
  ["face", "exact"],
  ["spinner", "native"],
  ["truchet", "native"],
])("the export of %s in %s precision is as it was last read", async (name, precision) => {
  await expect(exampleExport(name, precision)).toMatchFileSnapshot(`snapshots/${name}.${precision}.frag`);
});

it("the manual quotes the face's export", () => {
  const [, quoted] = /```glsl\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/export.md"), "utf8"));
  const text = readFileSync(join(ROOT, "test/glsl/snapshots/face.native.frag"), "utf8");
  expect(quoted.split("\n\n").filter((paragraph) => !text.includes(paragraph))).toEqual([]);
});

it.each([
  ["native", 10],
  ["exact", 20],
])("the face's %s main has at most %i lines, named or not", (precision, most) => {
  const [, face] = EXAMPLES.find(([name]) => name === "face");
  for (const text of [toGLSL(face, { precision }), exampleExport("face", precision)])
    expect(mainOf(text).length).toBeLessThanOrEqual(most);
});

it.each(EXAMPLES)(
  "%s has no stray sign, unit factor or numbered operator, and the same shapes in both precisions",
  (_, picture) => {
    const [lean, exact] = PRECISIONS.map((precision) => toGLSL(picture, { precision }));
    for (const text of [lean, exact])
      expect(text).not.toMatch(
        /[ (]-?1\.0 \*|\* -?1\.0[ ;,)]|[-+] -|e-8 \* [a-z]+\.[xy]|\b(sum|product|least|most|ratio|value|choice)\d/,
      );
    const shapes = (text) =>
      functionsOf(text).filter((name) => name in sdf || /^(repeated|cut|joined|turned|moved)|Noise$|Group$/.test(name));
    expect(shapes(exact).sort()).toEqual(shapes(lean).sort());
  },
);

it.each(EXAMPLES.map(([name]) => name))(
  "the native export of %s has no name that is a numbered operation",
  async (name) => {
    expect(native(await namedExample(name))).not.toMatch(
      /\b((shifted|scaled|limited|floored|chosen)\w*|\w+(Test|Value|Parts))\d+ =/,
    );
  },
);

describe.each(PRECISIONS)("in %s precision", (precision) => {
  const text = (picture) => toGLSL(picture, { precision });

  it("100 turned stars take under 15 KB, or 17 KB with fences", () => {
    expect(text(sdf.union(stars(100)).fill("gold")).length).toBeLessThan((precision === "exact" ? 17 : 15) * 1024);
  });

  it.each(CROWDS)("%s is a loop over a table", (_, picture) => {
    expect(text(picture)).toMatch(/const \w+ rows\[\d\d\].*for \(/s);
    expect(count(text(picture), " star(")).toBeLessThan(5);
    expect(count(text(picture), " circle(")).toBeLessThan(7);
  });

  it.each([8, 200, 1000])("a polygon of %i points is written once, however it is painted", (points) => {
    const polar = (at) => [Math.cos, Math.sin].map((part) => part((at / points) * 6.28) * (0.6 + 0.2 * Math.sin(at)));
    const polygon = sdf.polygon(Array.from({ length: points }, (_, at) => polar(at)));
    const all = polygon.stroke("black").over(polygon.fill("gold")).over(polygon.shadow());
    expect(count(text(all), "Edge(")).toBe(count(text(polygon.fill("gold")), "Edge("));
    if (points >= 200) expect(text(all).length).toBeLessThan(1.3 * text(polygon.fill("gold")).length);
  });

  it("a shape that is reused is written once, with no name", () => {
    const body = sdf.circle(0.123).translate(0.456, 0).subtract(sdf.box(0.1));
    const picture = body
      .translate(0, 1)
      .fill("red")
      .over(body.union(sdf.star(5, 1)).rotate(time).fill("blue"));
    expect(count(text(picture), "0.456")).toBe(1);
  });

  it("a quarter turn is a swizzle", () => {
    expect(
      text(
        sdf
          .box([1, 2])
          .rotate(Math.PI / 2)
          .fill("red"),
      ),
    ).toContain("box(vec2(point.y, -point.x)");
  });
});

describe("names", () => {
  it("come from a file's consts, in functions and exports too, and change nothing else", () => {
    const text = exported(
      `import { position, sdf } from "isoshade";
      export const größe = position.x.sin();
      const list = [sdf.circle(0.3), sdf.box(0.2)];
      const found = list.find(() => true);
      if (found !== list[0]) throw new Error("A name made a copy.");
      function makeWheel() {
        const hub = sdf.star(5, 0.1);
        return sdf.ring(0.5, 0.1).union(hub);
      }
      const wheel = makeWheel(), grid = sdf.repeat(1, wheel);
      export default grid.union(found).fill(grid.cellAt().random.mul(größe));`,
      "--precision",
      "native",
    );
    expect(functionsOf(text)).toEqual(expect.arrayContaining(["hub", "wheel", "grid", "found"]));
    expect(text).toContain("float gro_e = sin(position.x);");
  });

  it("from a helper give way to the caller's", () => {
    const text = exported(
      `import { sdf } from "isoshade";
      const petal = (size) => { const shape = sdf.circle(size).translate(size, 0); return shape; };
      const left = petal(0.1), right = petal(0.2);
      export default left.union(right).fill("red");`,
      "--precision",
      "native",
    );
    expect(functionsOf(text)).toEqual(["circle", "left", "right", "leftCover", "main"]);
  });

  it("that a loop gives to many shapes make no function for each", () => {
    const text = exported(
      `import { sdf } from "isoshade";
      let all = sdf.circle(0.1);
      for (let at = 1; at < 200; at++) {
        const dot = sdf.circle(0.01).translate(at / 200, Math.sin(at));
        const next = all.union(dot);
        all = next;
      }
      export default all.fill("red");`,
      "--precision",
      "native",
    );
    expect(functionsOf(text).length).toBeLessThan(8);
  });

  it("are any text, and do not change a distance", () => {
    const shape = sdf.circle(param("eye", 1)).named("eye").translate(1, 0).named("*/ main").mirrorX().named("circle");
    expect(functionsOf(native(shape.fill("red")))).toEqual([
      "sdCircle",
      "eyeShape",
      "mainShape",
      "circle",
      "circleCover",
      "main",
    ]);
    expect(evaluate(shape.distance([5, 0]))).toBe(3);
  });
});

describe("a typed function", () => {
  const height = fn("height", ["vec2 p"], (p) => noise.perlin(p.add(time)).mul(param("gain", 2)));

  it("keeps its name and types, and the rest starts with that name", () => {
    const slope = fn("slope", ["vec2 p", "mat3 m"], (p, m) => ({
      rise: gradient(height(p), p),
      isHigh: height(p).greaterThan(m.determinant()),
    }));
    const text = toGLSL([height, slope]);
    expect(text).toContain("\nfloat height(vec2 p) {");
    expect(text).toContain("\nvoid slope(vec2 p, mat3 m, out vec2 rise, out bool isHigh) {");
    expect(functionsOf(text).filter((name) => !name.startsWith("height_"))).toEqual(["height", "slope"]);
    expect(text).toContain("uniform float height_u_time;");
    expect(text).not.toMatch(/main|gl_|#version/);
  });

  it("may be a file's default export, with names from its consts", () => {
    const source = `import { fn, sdf } from "isoshade";
      const pillar = sdf.circle(1).translate(3, 0);
      export default [fn("walls", ["vec2 p"], (p) => pillar.mirrorX().distance(p))];`;
    expect(functionsOf(exported(source, "--precision", "native"))).toEqual(["walls_circle", "walls_pillar", "walls"]);
  });

  it("whose name cannot start others gets a prefix that can", () => {
    expect(toGLSL(fn("gl", ["float x"], (x) => x.add(1)))).toContain("uniform int glFn_iso_zero;");
  });

  it("is nothing but itself in native precision", () => {
    const turn = fn("turn", ["vec3 v"], (v) => mat3(2).mul(v).length());
    expect(native(fn("ring", ["vec2 p", "float r"], (p, r) => p.length().sub(r)))).toBe(
      "precision highp float;\nprecision highp int;\n\nfloat ring(vec2 p, float r) { return length(p) - r; }\n",
    );
    expect(functionsOf(native(turn, { version: 100 }))).toEqual(["turn"]);
  });
});

it("until is a break, and a list of constants is a table", () => {
  expect(native(loop(9, uv.x, (x) => x.mul(2), { until: (x) => x.greaterThan(1) }))).toContain(
    "{\n    if (state > 1.0) break;\n    state *= 2.0;\n  }",
  );
  const text = native(
    pick(position.x, [
      [1, 0, 0.5],
      [0, 1, 0.25],
      [0, 0, 1],
    ]),
  );
  expect(text).toContain("const vec3 items[3] = vec3[](\n  vec3(1.0, 0.0, 0.5),");
  expect(text).toContain("items[int(index)]");
});
