import { indices } from "../collections.js";
import { checkFinite, reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";

export function checkLevels(levels: unknown): number[] {
  if (!Array.isArray(levels) || levels.length === 0 || levels.length > LIMITS.levels)
    reject("toSVG: levels", `an array of 1 to ${LIMITS.levels} numbers`, levels);
  return [...new Set(Array.from(levels, (level, at) => checkFinite(`toSVG: levels[${at}]`, level)))];
}

/** Levels as they are typed: numbers with commas between, any of which may be a range, FIRST:LAST:STEP. */
export function parseLevels(text: string): number[] {
  return text.split(",").flatMap((item) => {
    const numbers = item.split(":").map((part) => (part.trim() ? Number(part) : Number.NaN));
    const [first, last = first, step = 1] = numbers;
    const count = Math.floor((last - first) / step + 1e-9) + 1;
    if (![1, 3].includes(numbers.length) || !(count >= 1 && count <= LIMITS.levels))
      throw new Error(`Write up to ${LIMITS.levels} levels as in 0.2,0.5,0.8, or from 0.1 to 0.9 as 0.1:0.9:0.1.`);
    return indices(count).map((at) => Number((first + at * step).toPrecision(12)));
  });
}
