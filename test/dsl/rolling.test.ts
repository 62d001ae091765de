import fc from "fast-check";
import { alphaTest, float, fragCoord, layers, loop, position, rotate2d, sdf, time, vec2, vec3, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { bodiesOf } from "../../src/dsl/ir/lowered.js";
import { laneCount } from "../../src/dsl/ir/types.js";
import { bind, interpret } from "../../src/dsl/ir/walk.js";
import { withCells } from "../../src/dsl/passes/cells.js";
import { costOf } from "../../src/dsl/passes/cost.js";
import { lower } from "../../src/dsl/passes/lower.js";
import { roll } from "../../src/dsl/passes/roll.js";
import { tidy } from "../../src/dsl/passes/tidy.js";
import { toRaw } from "../../src/dsl/picture/output.js";
import { PRIMITIVES } from "../../src/dsl/semantics/primitives.js";
import { seeded } from "../support/seeded.js";

const listOf = (count, item) => Array.from({ length: count }, (_, at) => item(at));

/** The floats of a lowered program at a pixel. */
function floatsOf({ roots }, pixel, onTurn = () => {}) {
  const meaning = {
    value({ kind, type, data }, args) {
      if (kind === "constant") return data;
      if (kind === "input") return { pixel, resolution: [16, 16], time: [0.75] }[data];
      if (kind === "construct") return args.flat();
      if (kind === "swizzle") return data.map((lane) => args[0][lane]);
      if (kind === "lookup") return [data.values[args[0][0]]];
      return listOf(laneCount(type), (lane) => PRIMITIVES[data](...args.map((arg) => arg[lane] ?? arg[0])));
    },
    call: ({ data }, args) => interpret(data.results, bind(data.params, args), meaning),
    loop({ data: { count, params, index, until, results } }, args) {
      let state = args.slice(0, results.length);
      for (let turn = 0; turn < count; turn++) {
        const known = bind([index, ...params], [[turn], ...state, ...args.slice(state.length)]);
        if (until && interpret([until], known, meaning)[0][0]) break;
        onTurn();
        state = interpret(results, known, meaning);
      }
      return state;
    },
  };
  return interpret(roots, new Map(), meaning)[0].map((value) => value + 0);
}

const programOf = (value) => tidy(lower([toRaw("test", value).node], "exact"), { isGlobal: () => false });
const sizeOf = ({ roots }) => [...bodiesOf(roots).values()].flat().length;
const iterationsOf = ({ roots }) => costOf({ params: [], results: roots }, Infinity).iterations;

function expectSameWhenRolled(program) {
  for (const stride of [1, 5]) {
    const rolled = roll(program, stride);
    for (const pixel of listOf(3, (at) => [3.5 + 4 * at, 9.5 - 2 * at]))
      expect(floatsOf(rolled, pixel)).toEqual(floatsOf(program, pixel));
  }
}

const numberOf = (at) => 0.8 * Math.sin(7 * at + 1);
const inkOf = (at) => listOf(3, (channel) => 0.5 + numberOf(3 * at + channel) / 2);
const discOf = (at) => sdf.circle(0.5 + numberOf(at) / 4).translate(numberOf(2 * at), numberOf(5 * at));
const fillOf = (at) => discOf(at).fill(inkOf(at));
const stacked = (layer) => (count) => layers(listOf(count, layer));
const stepped = (start, step) => (count) => listOf(count, (at) => at).reduce(step, start);

const RUNS = {
  "layers on nothing": stacked(fillOf),
  "layers with two blends in turn": stacked((at) => ({ picture: fillOf(at), blend: at % 2 ? "add" : "screen" })),
  "layers with depths": stacked((at) => ({ picture: fillOf(at), depth: position.x.mul(numberOf(at)) })),
  "layers with a stencil": stacked((at) => ({
    picture: alphaTest(fillOf(at), 0.5),
    stencil: { func: "equal", pass: "increment" },
  })),
  "layers with a stranger among them": stacked((at) => (at === 16 ? sdf.box(1).fill("#f008") : fillOf(at))),
  "two stacks of layers": (count) => stacked(fillOf)(count).over(stacked((at) => fillOf(at + count))(count)),
  "shapes that are filled and stroked": stepped(vec4(0), (below, at) =>
    discOf(at).stroke("white").over(fillOf(at).over(below)),
  ),
  "mixed colours": stepped(vec3("navy"), (colour, at) => colour.mix(inkOf(at), discOf(at).mask())),
  "minimums that read the one before": stepped(position.x, (d, at) => d.min(d.mul(numberOf(at)).add(position.y))),
  "discs along a spiral"(count) {
    const step = ([p, d], at) => [rotate2d(p, 0.3).add(numberOf(at)), d.min(p.length().sub(numberOf(at + 1)))];
    return stepped([position, float(9)], step)(count)[1];
  },
  "values that swap places": (count) =>
    vec2(...stepped([position.x, position.y], ([a, b], at) => [b, a.mul(numberOf(at)).add(b)])(count)),
};

it.each(Object.entries(RUNS))("%s roll into a size that does not grow, and keep their floats", (_, build) => {
  const [few, many] = [32, 64].map((count) => programOf(build(count)));
  expect(sizeOf(roll(many))).toBeLessThan(1.1 * sizeOf(roll(few)));
  // No shape is sampled twice.
  expect(iterationsOf(roll(many))).toBeLessThan(1.1 * iterationsOf(many) + 70);
  expectSameWhenRolled(few);
});

const scattered = (count) => listOf(count, (at) => [numberOf(at * at), numberOf(3 * at * at + at), 0.02 + at / 9000]);

it.each(
  Object.entries({
    discs: sdf.union(scattered(220).map(([x, y, r]) => sdf.circle(r).translate(x, y))),
    "turned boxes": sdf.unionOf(scattered(220), ([x, y, r]) => sdf.box(r, 0.01).rotate(1).translate(x, y)),
  }),
)("a long union of %s visits few rows, and keeps its floats in, between and outside its cells", (_, shape) => {
  const program = roll(programOf(shape.distance(fragCoord.sub(8).mul(1 / 8))));
  const celled = withCells(program);
  const turns = [];
  // Every fourth of these is on the corner of a cell.
  for (const pixel of listOf(80, (at) =>
    [numberOf(at), numberOf(at * at)].map((x) => (at % 4 ? Math.fround(8 + 11 * x) : Math.round(8 + 11 * x))),
  )) {
    let count = 0;
    expect(floatsOf(celled, pixel, () => count++)).toEqual(floatsOf(program, pixel));
    turns.push(count);
  }
  turns.sort((a, b) => a - b);
  expect(turns[25]).toBeLessThan(40);
  expect(turns[79]).toBeGreaterThan(200);
});

it("a long union that reads only its index keeps its floats", () => {
  const program = programOf(loop(300, 9, (nearest, i) => nearest.min(position.sub(i.mul(0.003)).length())));
  expect(floatsOf(withCells(program), [8, 8])).toEqual(floatsOf(program, [8, 8]));
  expect(floatsOf(withCells(program), [11.5, 9.5])).toEqual(floatsOf(program, [11.5, 9.5]));
});

const OPERATIONS = [
  (a, b, k) => a.min(b.add(k)),
  (a, b, k) => a.mul(k).add(b),
  (a, _, k) => a.max(position.x.mul(k)),
  (a, b, k) => a.lessThan(k).select(a, b),
  (a, b) => a.sub(b).abs(),
  (a, b, k) => loop(2, a, (x) => x.mul(k).add(b)),
];

it("any step that is repeated over some values keeps its floats", () => {
  const assignment = fc.tuple(fc.nat(2), fc.constantFrom(...OPERATIONS), fc.nat(3), fc.nat(3));
  // Few different constants make some steps share their nodes.
  const runs = [fc.array(assignment, { minLength: 1, maxLength: 4 }), fc.constantFrom(3, 1000), fc.nat(60)];
  let rolled = 0;
  fc.assert(
    fc.property(...runs, (step, constants, oddOne) => {
      const values = [position.x, position.y, time, position.length()];
      for (let turn = 0; turn < 30; turn++) {
        for (const [to, operation, a, b] of step)
          values[to] = operation(values[a], values[b], numberOf(turn % constants));
        if (turn === oddOne) values[1] = values[0].add(values[2]);
      }
      const program = programOf(vec3(...values.slice(0, 3)));
      if (roll(program) !== program) rolled++;
      expectSameWhenRolled(program);
    }),
    seeded(150),
  );
  expect(rolled).toBeGreaterThan(20);
});
