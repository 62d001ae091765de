import fc from "fast-check";
import { evaluate, noise, param, position, query, render, sdf, texture, time } from "isoshade";
import { expect, inject, it, vi } from "vitest";
import { expectIdentical } from "../support/compare.js";
import { onOneDriver } from "../support/gpu.js";
import { STEPS, supplier } from "../support/scenes.js";
import { seeded } from "../support/seeded.js";

it("a circle's answers are those of geometry, and follow time and params", () => {
  const ball = query(sdf.circle(param("radius", 1)).translate(time, 0));
  expect([ball.distance(3, 4), ball.contains(0, 1), ball.contains(0, 1.01), ball.normal(0, -5)]).toEqual([
    4,
    true,
    false,
    [0, -1],
  ]);
  ball.update({ time: 3 });
  ball.update({ params: { radius: 2 } });
  render(noise.value(position), { width: 200, height: 200 });
  expect([...ball.distances([3, 4, 3, 0]), ...ball.containsEach([3, 4, 3, 0]), ...ball.normals([3, 4, 9, 0])]).toEqual([
    2, -2, 0, 1, 0, 1, 1, 0,
  ]);
});

it("random shapes give the interpreter's floats, for any number of points", () => {
  const property = fc.property(fc.nat(1e6), fc.constantFrom(0, 1, 5, 515), (seed, count) => {
    const from = supplier(seed);
    const shape = from.pick(Object.values(STEPS))(from.shape(), from);
    const points = Float32Array.from({ length: 2 * count }, () => from.random() * 4 - 2);
    const [distance, asked] = [shape.distance(), query(shape)];
    const expected = Array.from({ length: count }, (_, at) =>
      evaluate(distance, { position: [points[2 * at], points[2 * at + 1]] }),
    );
    expectIdentical(asked.distances(points), expected);
    if (count === 1) expect(asked.normal(...points)).toEqual(evaluate(shape.normal(), { position: [...points] }));
  });
  fc.assert(property, seeded(30));
});

it("answers the same with no WebAssembly", () => {
  vi.stubGlobal("WebAssembly", undefined);
  const answers = [...query(sdf.box(2)).distances([4, 5, 0, 0])];
  vi.unstubAllGlobals();
  expect(answers).toEqual([5, -1]);
});

it.each([
  [(asked) => asked.distance(Number.NaN, 0), /coordinate must be a finite number/],
  [(asked) => asked.distances([1, 2, 3]), /x, y pairs/],
  [(asked) => asked.distances([1, 2, 3, 4], new Float32Array(1)), /at least 2 long/],
  [(asked) => asked.update({ params: { absent: 1 } }), /no param "absent"/],
])("refuses %s", (ask, message) => {
  expect(() => ask(query(sdf.circle(1)))).toThrow(message);
});

onOneDriver("in a page", (gpu) => {
  it.each([
    ["allows", "'wasm-unsafe-eval'"],
    ["forbids", ""],
  ])("whose policy %s WebAssembly, render gives the same bytes", async (_, allowance) => {
    const page = await gpu.page.context().browser().newPage();
    const script = `${inject("pageScript")}
const compiles = await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(() => true, () => false);
window.result = { compiles, bytes: [...window.iso.render(window.iso.sdf.star(5, 0.8).fill("gold"), { width: 99, height: 99 }).data] };`;
    await page.setContent(
      `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline' ${allowance}">`,
    );
    await page.addScriptTag({ content: script, type: "module" });
    await expect.poll(() => page.evaluate(() => window.result?.compiles), { timeout: 30_000 }).toBe(allowance !== "");
    expectIdentical(
      await page.evaluate(() => result.bytes),
      render(sdf.star(5, 0.8).fill("gold"), { width: 99, height: 99 }).data,
    );
  });
});

it("a query keeps the inputs that it was given, whatever happens to them or is drawn in between", () => {
  const [size, ground] = [[2, 2], { width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 0) }];
  const asked = query(
    sdf.box(param("size", [1, 1])).offset(texture("ground").sample([0, 0], { filter: "nearest" }).r),
    { textures: { ground } },
  );
  asked.update({ params: { size } });
  expect(asked.distance(3, 0)).toBe(1);
  size.fill(10);
  ground.data.fill(0);
  render(noise.value(position), { width: 200, height: 200 });
  expect([asked.distance(3, 0), ...asked.containsEach([3, 0, 1.9, 0])]).toEqual([1, 0, 1]);
});
