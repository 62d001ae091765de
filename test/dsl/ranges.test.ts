import fc from "fast-check";
import { expect, it } from "vitest";
import { passedThrough } from "../../src/dsl/semantics/bounds.js";
import { HUGE, SUM_LIMIT, TINY, toFinite } from "../../src/dsl/semantics/finite.js";
import { PRIMITIVES } from "../../src/dsl/semantics/primitives.js";
import { constantRange, FLUSH, joinRanges, primitiveRange, SATURATE } from "../../src/dsl/semantics/ranges.js";
import { number } from "../support/programs.js";
import { seeded } from "../support/seeded.js";

const UNGUARDED = { add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b };
const NAMES = [
  "add",
  "sub",
  "mul",
  "add",
  "sub",
  "mul",
  "quotient",
  "root",
  "neg",
  "abs",
  "floor",
  "min",
  "max",
  "step",
  "lessThan",
  "lessThanEqual",
  "same",
  "mantissa",
  "exponent",
];

const start = fc.array(fc.oneof(number, fc.constantFrom(1 + 2 ** -23, 1 - 2 ** -24, 2 ** -52, 2 ** 50)).map(toFinite), {
  minLength: 1,
  maxLength: 3,
});
const step = fc.tuple(fc.constantFrom(...NAMES), fc.nat(20), fc.nat(20));

it("a range holds every value that can occur, and a dropped guard would have changed none", () => {
  const sound = fc.property(
    fc.array(start, { minLength: 2, maxLength: 3 }),
    fc.array(step, { maxLength: 8 }),
    (starts, steps) => {
      const pool = starts.map((values) => ({
        values,
        range: joinRanges(values.map((value) => constantRange([value]))),
      }));
      for (const [name, first, second] of steps) {
        const [a, b] = [first, second].map((pick) => pool[pick % pool.length]);
        const args = [a, b].slice(0, PRIMITIVES[name].length);
        const [range, guards] = primitiveRange(
          name,
          args.map((arg) => arg.range),
          a === b,
        );
        const kept = passedThrough(name, [a.range.bounds, b.range.bounds]);
        const pairs = a.values.flatMap((x) => (a === b ? [[x, x]] : b.values.map((y) => [x, y])));
        const values = pairs.map(([x, y]) => {
          const value = PRIMITIVES[name](x, y);
          const size = Math.abs(value);
          expect(value >= range.bounds[0] && value <= range.bounds[1]).toBe(true);
          expect(value === 0 || (size >= range.least && value % range.grain === 0)).toBe(true);
          if (kept >= 0) expect([x, y][kept] + 0).toBe(value + 0);
          const raw = Math.abs(Math.fround(UNGUARDED[name]?.(x, y) ?? 0));
          if (!(guards & SATURATE)) expect(raw).toBeLessThanOrEqual(name === "mul" ? HUGE : SUM_LIMIT);
          if (!(guards & FLUSH) && name === "mul" && x * y !== 0) expect(raw).toBeGreaterThan(TINY);
          return value;
        });
        pool.push({ values: [...new Set(values)].slice(0, 6), range });
      }
    },
  );
  fc.assert(sound, seeded(3000));
});
