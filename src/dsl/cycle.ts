import { checkCount } from "./arity.js";
import { reject } from "./check.js";
import { vec3 } from "./constructors.js";
import { fn } from "./fn.js";
import { type Float, wrap } from "./graph/expr.js";
import { inputNode } from "./graph/node.js";
import { time } from "./inputs.js";

/** Whole seconds are split into digits of this base, each small enough to multiply with no harm. */
const PLACES = [2 ** 20, 2 ** 10, 1];

const phase = /* @__PURE__ */ fn(
  "cycle",
  ["float time", "float rest", "float rate", "vec3 turnsPerPlace"],
  (now, rest, rate, turnsPerPlace) => {
    const counts = now
      .floor()
      .abs()
      .mul(PLACES.map((place) => 1 / place) as [number, number, number])
      .floor()
      .named("counts");
    const digits = counts.sub(vec3(0, counts.xy.mul(1024))).named("digits");
    const wholeTurns = digits.mul(turnsPerPlace).fract().dot([1, 1, 1]).mul(now.sign());
    return wholeTurns.add(now.fract().add(rest).mul(rate)).fract();
  },
);

/**
 * How far through a loop of `period` seconds the time is, from 0 up to 1. Unlike `time` itself, which is a float32 and
 * moves in steps of 1/16 s after a week, it stays smooth for years.
 *
 * @example
 * sdf.star(5, 0.8).rotate(cycle(4).mul(2 * Math.PI));
 */
export function cycle(period: number): Float {
  checkCount("cycle(period)", arguments);
  if (!(Number.isFinite(period) && period > 0))
    reject("cycle: the period", "a plain number of seconds above 0", period);
  const turnsPerPlace = vec3(...(PLACES.map((place) => (place / period) % 1) as [number, number, number]));
  // For the first hour this is zero, so a host that sets only the time still gets the CPU's bytes.
  const rest = wrap(inputNode("timeRest")).mul(4096).trunc().div(4096);
  return phase(time, rest, 1 / period, turnsPerPlace);
}
