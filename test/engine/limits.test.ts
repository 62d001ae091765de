import { bake, loop, query, render, sdf, texture, uv } from "isoshade";
import { expect, it, onTestFinished, vi } from "vitest";
import { expectIdentical } from "../support/compare.js";
import { randomImage } from "../support/stacks.js";

const upTo = (count) => [...Array(count).keys()];
const sumOf = (terms) => terms.reduce((sum, term) => sum.add(term));
const chain = (start, links, term) => upTo(links).reduce((value) => value.mul(0.999).add(term), start);

function spyOn(name) {
  const Real = WebAssembly[name];
  const spy = vi
    .spyOn(WebAssembly, name)
    .mockImplementation(new Proxy(Real, { construct: (_, args) => new Real(...args) }));
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Large enough to be pruned by tiles, of which the interpreter need draw only a little. */
const FRAME = { width: 100, height: 100, region: { x: 40, y: 30, width: 5, height: 2 } };

function expectCompiled(value, options = FRAME) {
  const instances = spyOn("Instance");
  expectIdentical(bake(value, options).data, bake(value, { ...options, engine: "reference" }).data);
  expect(instances).toHaveBeenCalled();
}

it.each([
  [
    "a loop with more state than a function has locals",
    () =>
      loop(
        10,
        upTo(50_001).map((at) => (at < 20 ? uv.x.add(at) : uv.x)),
        ([first, ...rest], turn) => [...rest, first.add(turn).add(uv.y)],
      )[0],
  ],
  [
    "a long loop over rows of data, in another loop",
    () => {
      const rows = upTo(10).map((row) => [row / 7]);
      const inner = (start) =>
        sdf.unionOf(rows, ([x], row) => sdf.circle(0.1).offset(chain(start.add(x).sub(row), 15_000, 0.001)));
      return loop(2, uv.y, (value) => inner(value).distance().mul(0.1));
    },
  ],
  ["a long loop that follows only the column", () => loop(2, uv.x, (x, turn) => chain(x, 15_000, turn)).mul(uv.y)],
  ["long work on one cell", () => chain(uv.x.add(uv.y).mul(50).floor(), 15_001, 0.25).add(uv.x)],
  [
    "a loop that is long only once it is over intervals",
    () => loop(10, uv.x, (start) => upTo(2000).reduce((x) => x.mul(uv.y).add(uv.x).abs(), start)),
  ],
])("%s is compiled", (_, make) => expectCompiled(make()));

it("a picture with 9,000 values for each column is drawn in narrow chunks", () => {
  const value = upTo(9000).reduce((sum, at) => sum.add(uv.x.mul(at + 1)), uv.y);
  const frame = { width: 1001, height: 2 };
  const region = { x: 900, y: 1, width: 101, height: 1 };
  expectIdentical(bake(value, frame).data.slice(-101), bake(value, { ...frame, region, engine: "reference" }).data);
});

it("textures that would overflow WebAssembly's memory are read where they are", () => {
  const side = 16_384;
  // Pages that are never touched take no memory.
  const image = { width: side, height: side, data: new Uint8Array(4 * side * side) };
  const row = randomImage(side, 1, 3).data;
  for (const start of [0, image.data.length - row.length]) image.data.set(start ? row.toReversed() : row, start);
  const textures = Object.fromEntries(upTo(5).map((at) => [`t${at}`, image]));
  const samples = upTo(5).map((at) => texture(`t${at}`).sample([uv.x.add(uv.y).div(at + 2), at % 2]));
  expectCompiled(sumOf(samples), { ...FRAME, textures });
});

it("queries with textures share one memory, of which a browser allows only a hundred or so", () => {
  const memories = spyOn("Memory");
  const asked = upTo(3).map((level) => {
    const ground = { width: 2, height: 1, data: Uint8Array.of(0, 0, 0, 0, level * 51, 0, 0, 0) };
    return query(sdf.circle(1).offset(texture("ground").sample(uv, { filter: "nearest" }).r.mul(5).round()), {
      textures: { ground },
    });
  });
  for (const _ of upTo(2))
    expect(asked.map((each) => [...each.distances([3, 0, -3, 0])])).toEqual([
      [2, 2],
      [1, 2],
      [0, 2],
    ]);
  expect(memories.mock.calls.length).toBeLessThan(2);
});

it.each([WebAssembly.CompileError, RangeError])("a failure of the fast engine is an error", (Failure) => {
  const { Module } = WebAssembly;
  const refuseReal = (_, [bytes]) => {
    if (bytes.length > 200) throw new Failure("refused");
    return new Module(bytes);
  };
  spyOn("Module").mockImplementation(new Proxy(Module, { construct: refuseReal }));
  expect(() => render(sdf.star(5, 1).fill("red"), FRAME)).toThrow("refused");
  expect(() => query(sdf.star(5, 1)).distance(0, 0)).toThrow("refused");
});
