import { float, fragCoord, hash, loop, param, position, select, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { TapeBuilder } from "../../src/cpu-ref/tape-builder.js";
import { PRIMITIVE_SIGNATURES } from "../../src/dsl/ir/signatures.js";
import { toFinite } from "../../src/dsl/semantics/finite.js";
import { IDENTITIES } from "../../src/dsl/semantics/identities.js";
import { INTERVALS, interval } from "../../src/dsl/semantics/intervals.js";
import { PRIMITIVES } from "../../src/dsl/semantics/primitives.js";
import { hard } from "../../src/verify/cases.js";
import { HARD_NUMBERS, striped } from "../../src/verify/programs.js";
import { expectEnginesAgree } from "../support/engine.js";
import { randomSource } from "../support/seeded.js";

const FLOATS = [...HARD_NUMBERS, 0.75, 1.75, -1.75, -0.3].map(toFinite);

// With constant ends a rule folds to numbers, so it can be checked with no engine at all.
it.each(Object.keys(INTERVALS))("the interval of %s holds its result for any arguments within theirs", (name) => {
  const random = randomSource(name.length);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const types = PRIMITIVE_SIGNATURES[name].slice(0, -1).map((type) => (type.length === 1 ? "float" : type));
  const type = PRIMITIVE_SIGNATURES[name].at(-1);
  const isWhole = name === "word" || name === "powerOfTwo";
  const tape = new TapeBuilder();
  for (let trial = 0; trial < 3000; trial++) {
    const samples = types.map((type) => {
      const choices = type === "bool" ? [0, 1] : type === "word" || isWhole ? [0, 1, 2, 77] : FLOATS;
      const same = pick(choices);
      return [0, 1, 2].map(() => (trial % 3 === 0 && random() < 0.7 ? same : pick(choices))).sort((a, b) => a - b);
    });
    const [a, b = a, c = a] = samples.map(([low, , high], at) =>
      interval(tape, tape.constant(low, types[at]), tape.constant(high, types[at]), types[at]),
    );
    const isSquare = name === "mul" && trial % 5 === 0;
    const rule = INTERVALS[name](tape, name, [a, isSquare ? a : b, c], type === "T" ? "float" : type);
    const [low, high, isFixed] = [rule.low, rule.high, rule.isFixed].map((slot) => tape.constants.get(slot));
    const [x, y, z] = samples.map(pick);
    const result = PRIMITIVES[name](x, isSquare ? x : y, z);
    const holds = isFixed ? result === low : tape.types[rule.low] === "word" || (result >= low && result <= high);
    if (!holds) expect.fail(`${name}(${samples.map((ends) => `[${ends}]`)}) gave ${result}, outside ${low}..${high}`);
  }
});

it.each(Object.keys(IDENTITIES))("%s returns an argument wherever its identities say so", (name) => {
  const types = PRIMITIVE_SIGNATURES[name].slice(0, -1);
  const math = { constant: (value) => value, op: (op, ...args) => PRIMITIVES[op](...args) };
  const spans = (type) =>
    (type === "bool" ? [0, 1] : [-1, 0, 2]).flatMap((low, at, ends) =>
      ends.slice(at).map((high) => ({ low, high, isFixed: +(low === high) })),
    );
  const every = (lists) =>
    lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
  const broken = every(types.map(spans)).filter((args) =>
    IDENTITIES[name](math, ...args).some(
      ([place, holds]) =>
        holds &&
        every(args.map(({ low, high }) => [low, high])).some((values) => PRIMITIVES[name](...values) !== values[place]),
    ),
  );
  expect(broken).toEqual([]);
});

it("each instruction gives the interpreter's result for every pair of hard numbers", () => {
  const [a, b] = [hard(fragCoord.x), hard(fragCoord.y)];
  const doubled = (x) => loop(30, x, (sum) => sum.add(sum));
  const size = { width: HARD_NUMBERS.length, height: HARD_NUMBERS.length };
  for (const prefersPseudoMin of [false, true]) {
    for (const values of [
      [a.add(b), doubled(a).sub(doubled(b)), a.mul(b), a.div(b.neg())],
      [a.min(b), a.max(b), a.step(b), a.sub(b).sqrt()],
      [a.lessThan(b), a.lessThanEqual(b), a.equal(b), a.lessThan(0).or(b.lessThan(0).not())].map((test) => float(test)),
      [hash([a, b]), a.log2(), a.exp2(), a.mul(b).floor()],
    ])
      expectEnginesAgree(vec4(...values), size, { prefersPseudoMin });
  }
});

it("a product is left unflushed only where a sum absorbs it", () => {
  const small = position.x.mul(2 ** -52).mul(position.y.mul(2 ** -52));
  for (const power of [-100, -90, -80]) expectEnginesAgree(small.add(2 ** power), { width: 21, height: 13 });
});

it("the first pixels of a memo are worked out, even where its keys are all zero", () => {
  expectEnginesAgree(hash(fragCoord.mul(0.001).floor()), { width: 9, height: 5 });
});

it("pruning keeps what matters to each operation that can pass an argument over", () => {
  const dear = (seed) => position.x.mul(seed).add(position.y).sin().sin();
  const { x, y } = fragCoord;
  const zero = x.sub(40).max(0).mul(param("gain", 1));
  for (const value of [
    select(x.lessThan(23), dear(1), dear(2)),
    zero.sub(dear(1).min(0.9)),
    loop(13, dear(1), (state) => zero.sub(state)),
    loop(12, float(5), (state, turn) => state.min(y.mul(0.05).sub(turn.mul(0.2)).abs().add(x.mul(0.01)))),
    loop(12, float(-5), (state, turn) => select(turn.lessThan(1), x.add(y).add(100), state.min(dear(1).add(turn)))),
    float(x.lessThan(16).or(y.lessThan(16.6))),
    float(x.lessThan(15)),
  ])
    expectEnginesAgree(striped([value]), { width: 64, height: 32 });
});
