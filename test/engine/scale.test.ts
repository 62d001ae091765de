import { execFileSync } from "node:child_process";
import { deserialize, evaluate, render, sdf, serialize, toGLSL, uv } from "isoshade";
import { expect, it } from "vitest";
import { ROOT } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";

/** Runs a module with the built library as `iso`, in a process of its own, and gives what it prints. */
const measure = (script, ...flags) =>
  JSON.parse(
    execFileSync(
      process.execPath,
      ["--expose-gc", ...flags, "--input-type=module", "-e", `import * as iso from "./dist/index.js";${script}`],
      { cwd: ROOT },
    ),
  );

it("a chain 100,000 operations deep is emitted, sent and drawn", () => {
  let [chain, expected] = [uv.x, 0.5];
  for (let link = 0; link < 50_000; link++)
    [chain, expected] = [chain.mul(0.999).add(uv.y), Math.fround(Math.fround(expected * Math.fround(0.999)) + 0.5)];
  const picture = chain.mul(0.001);
  expect(toGLSL(picture).split("0.999").length).toBe(50_001);
  expect(evaluate(deserialize(structuredClone(serialize(chain))), { uv: [0.5, 0.5] })).toBe(expected);
  expectIdentical(
    render(picture, { width: 5, height: 3 }).data,
    render(picture, { width: 5, height: 3, engine: "reference" }).data,
  );
});

it("a shape made by 30,000 steps, on either side of its unions, has its distance", () => {
  let shape = sdf.circle(1);
  const dot = sdf.circle(0);
  for (let step = 0; step < 10_000; step++) shape = dot.union(shape.translate(0, 0).union(dot));
  expect(evaluate(shape.distance([3, 4]))).toBe(4);
});

it("10,000 different pictures leave memory where it was", () => {
  const [early, late] = measure(`
    const sizes = [];
    for (let count = 1; count <= 10_000; count++) {
      iso.render(iso.uv.x.add(count).mul(count % 2 ? iso.uv.y : iso.param("p" + count, 1)).fract(), { width: 48, height: 48 });
      if (count % 100 === 0) await new Promise(setImmediate);
      if (count !== 2000 && count !== 10_000) continue;
      gc();
      const { heapUsed, external } = process.memoryUsage();
      sizes.push(heapUsed + external);
    }
    console.log(JSON.stringify(sizes));`);
  expect(late - early).toBeLessThan(2e6);
});

it("a million questions to a query allocate nothing", () => {
  const grown = measure(
    `const asked = iso.query(iso.sdf.star(5, 1));
    const [points, out, one] = [Float32Array.of(0.3, 0.2, 2, 1.5), new Float32Array(4), new Float32Array(1)];
    function ask(times) {
      for (let count = 0; count < times; count++) {
        one[0] = Number(asked.contains(1, 2));
        asked.normal(2, 1, out);
        asked.distances(points, out);
        asked.normals(points, out);
      }
    }
    for (let round = 0; round < 20; round++) ask(10_000);
    gc();
    const before = process.memoryUsage().heapUsed;
    ask(250_000);
    console.log(process.memoryUsage().heapUsed - before);`,
    "--min-semi-space-size=256",
    "--max-semi-space-size=256",
  );
  expect(grown).toBeLessThan(1e6);
});
