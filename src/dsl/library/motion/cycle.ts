import {
  cyclic,
  type Float,
  fn,
  type NoMore,
  refuseExtra,
  reject,
  time,
  timeRest,
  vec4,
} from "../../language/index.js";

/** Whole seconds are split into digits of this base, each small enough to multiply with no harm. */
const BASE = 256;
const PLACES = [3, 2, 1, 0].map((place) => BASE ** place);

/** Before this many seconds only `time` is read, so a host that sets nothing else still gets the CPU's bytes. */
const FIRST_HOUR = 4096;

/** The most that one rounding changes a float by, as a share of it. */
const ROUNDING = 2 ** -24;

// A frame's time, such as 3.6, often falls on a step of an animation, and rounding could leave it just short. So the
// phase is moved on by the most that rounding can have taken away.
const phase = /* @__PURE__ */ fn(
  "cycle",
  ["float time", "float rest", "float rate", "vec4 turnsPerPlace"],
  (now, rest, rate, turnsPerPlace) => {
    const counts = now
      .floor()
      .abs()
      .mul(PLACES.map((place) => 1 / place) as [number, number, number, number])
      .floor()
      .named("counts");
    const turns = counts
      .sub(vec4(0, counts.xyz.mul(BASE)))
      .mul(turnsPerPlace)
      .named("turns");
    const ofSeconds = turns.fract().dot([1, 1, 1, 1]).named("ofSeconds");
    const isEarly = now.abs().lessThan(FIRST_HOUR).named("isEarly");
    const ofRest = now.fract().add(isEarly.select(0, rest)).mul(rate).named("ofRest");
    const rough = ofSeconds.mul(now.sign()).add(ofRest).fract().named("rough");
    const clockError = isEarly.select(now.abs().add(1), 1).mul(rate);
    const sumError = ofSeconds.add(ofRest.abs()).mul(6).add(2);
    const slack = turns.dot([2, 2, 2, 2]).add(sumError).add(clockError).mul(ROUNDING).named("slack");
    const late = rough.add(slack).fract().named("late");
    // The start of a loop, its half, its quarters and so on stay round numbers.
    const isRound = rough.mul(128).fract().equal(0);
    // Just after the start it is 0. Going through a floor takes away its value, and leaves its slope.
    const overshoot = late
      .mul(2 ** 48)
      .floor()
      .mul(2 ** -48);
    return isRound.select(rough, late.sub(late.lessThan(slack.mul(2)).select(overshoot, 0)));
  },
);

/**
 * How far through a loop of `period` seconds the time is, from 0 up to 1. Unlike `time` itself, which is a float32 and
 * moves in steps of 1/16 s after a week, it stays smooth for years. A time that falls on a step, as in
 * `cycle(1).mul(10).floor()`, counts as having reached it.
 *
 * @example
 * sdf.star(5, 0.8).rotate(cycle(4).mul(2 * Math.PI));
 */
export function cycle(period: number, ...extra: NoMore): Float {
  refuseExtra("cycle", extra);
  if (!(Number.isFinite(period) && period > 0))
    reject("cycle: the period", "a plain number of seconds above 0", period);
  const turnsPerPlace = PLACES.map((place) => (place / period) % 1);
  return cyclic(phase(time, timeRest, 1 / period, turnsPerPlace), period);
}
