import fc from "fast-check";
import { ARITHMETIC, OPERATIONS } from "../../src/verify/operations.js";
import { HARD_NUMBERS } from "../../src/verify/programs.js";

export const number = fc.oneof(
  { weight: 4, arbitrary: fc.integer({ min: -4000, max: 4000 }).map((n) => n / 1000) },
  { weight: 2, arbitrary: fc.constantFrom(...HARD_NUMBERS) },
  { weight: 1, arbitrary: fc.float({ noNaN: true, noDefaultInfinity: true }) },
);

const several = (arbitrary, length) => fc.noBias(fc.array(arbitrary, { minLength: length, maxLength: length }));
const choices = { picks: several(fc.nat(999), 6), numbers: several(number, 4) };
const anyOf = (operations) => fc.noBias(fc.nat(operations.length - 1)).map((at) => OPERATIONS.indexOf(operations[at]));
const operationStep = fc.record({
  operation: fc.oneof(anyOf(OPERATIONS), anyOf(OPERATIONS), anyOf(ARITHMETIC)),
  ...choices,
});

function steps(nesting, maxLength) {
  if (nesting === 0) return fc.array(operationStep, { minLength: 1, maxLength, size: "max" });
  const routine = fc.record({
    kind: fc.constantFrom("fn", "loop"),
    count: fc.nat(5),
    body: steps(nesting - 1, 3),
    ...choices,
  });
  return fc.array(fc.oneof({ weight: 9, arbitrary: operationStep }, { weight: 1, arbitrary: routine }), {
    minLength: 1,
    maxLength,
    size: "max",
  });
}

export const frame = fc.record({
  width: fc.integer({ min: 1, max: 33 }),
  height: fc.integer({ min: 1, max: 19 }),
  time: number,
  mouse: fc.tuple(number, number),
});

/** Plain data from which `buildProgram` makes a picture of up to this many steps. */
export const programOf = (length) =>
  fc.record({ steps: steps(2, length), showsAll: fc.boolean(), drops: fc.boolean(), frame });

export const program = programOf(12);
