import {
  asColour,
  asFloat,
  type Expr,
  type Float,
  type FloatLike,
  float,
  type Handle,
  mixColours,
  type NoMore,
  type Numeric,
  numbersIn,
  pick,
  refuseExtra,
  reject,
  toNode,
  type Unsized,
  type Vec4,
  type Widest,
  wrap,
} from "../../language/index.js";

type Shaping = (t: Float) => FloatLike;

/** A value at a time. Its ease shapes the stretch that arrives at it. */
export type Keyframe<V extends Numeric = Numeric> = readonly [time: FloatLike, value: V, ease?: Shaping];

/** A CSS colour makes a vec4 of all the others. */
type Blended<V> = [Extract<V, string>] extends [never] ? Widest<V> : "vec4";

interface Key {
  readonly time: Float;
  readonly value: unknown;
  readonly ease?: Shaping;
}

/** With more keys than this, a search by halves is shorter than a comparison with each. */
const MOST_COMPARED = 16;

function toKey(key: unknown, at: number): Key {
  const subject = `keyframes: keys[${at}]`;
  if (!Array.isArray(key) || key.length < 2 || key.length > 3)
    reject(subject, "[time, value] or [time, value, ease], with a vector in an array of its own", key);
  const [time, value, ease] = key;
  // In plain JS, a misspelt ease is undefined.
  if (key.length === 3 && typeof ease !== "function")
    reject(`${subject}: the ease`, "a function, such as ease.inOutCubic", ease);
  if (ease && at === 0)
    throw new TypeError(
      `${subject} has an ease, but an ease shapes the stretch that arrives at its key, and none arrives at the first. Move it to keys[1].`,
    );
  return { time: asFloat(`${subject}: the time`, time), value, ease };
}

/** Numbers that go backwards are a mistake, while an expression that does so stops at the time before it. */
function timesOf(keys: readonly Key[]): Float[] {
  let [latest, latestAt] = [-Infinity, 0];
  const isPlain = keys.every(({ time }) => numbersIn(time));
  const times: Float[] = [];
  for (const [at, { time }] of keys.entries()) {
    const number = numbersIn(time)?.[0];
    if (number !== undefined && number < latest)
      throw new RangeError(`keyframes: keys[${at}] is earlier than keys[${latestAt}]. Put the keys in order of time.`);
    if (number !== undefined) [latest, latestAt] = [number, at];
    times.push(isPlain || at === 0 ? time : time.max(times[at - 1]));
  }
  return times;
}

const isColourParam = ({ node }: Handle): boolean =>
  node.kind === "param" && node.type === "vec4" && Boolean(node.data.colour);

/** The values may be vectors, and are typed as floats for brevity. */
function valuesOf(keys: readonly Key[]): { values: Float[]; areColours: boolean } {
  const subjectAt = (at: number): string => `keyframes: keys[${at}]: the value`;
  const values = keys.map(({ value }, at) => wrap(toNode(subjectAt(at), value)));
  const types: string[] = values.map(({ type }) => type);
  const areColours =
    keys.some(({ value }) => typeof value === "string") ||
    values.some(isColourParam) ||
    (types.includes("vec3") && types.includes("vec4"));
  if (areColours) return { values: keys.map(({ value }, at) => wrap(asColour(subjectAt(at), value).node)), areColours };
  const vector = types.find((type) => type.startsWith("vec"));
  const stray = types.findIndex((type) => type !== "float" && type !== vector);
  if (stray >= 0)
    reject(
      subjectAt(stray),
      vector ? `a ${vector}, like the others` : "a float, a vector or a CSS colour",
      keys[stray].value,
    );
  return { values, areColours };
}

/** The number of the last key that `t` has reached, short of the very last; 0 before the first. */
function stretchAt(t: Float, times: readonly Float[]): Float {
  if (times.length <= MOST_COMPARED)
    return times.slice(1, -1).reduce((count, time) => count.add(t.step(time)), float(0));
  let found = float(0);
  for (let leap = 2 ** Math.floor(Math.log2(times.length - 2)); leap >= 1; leap /= 2) {
    const tried = found
      .add(leap)
      .min(times.length - 2)
      .named("tried");
    found = t.lessThan(pick(tried, times)).select(found, tried).named("found");
  }
  return found;
}

/** Each ease is worked out once, however many keys have it. */
function eased(share: Float, stretch: Float, arrivals: readonly Key[]): Float {
  const eases = [...new Set(arrivals.map(({ ease }) => ease))];
  const shares = eases.map((ease) => (ease ? asFloat("keyframes: the result of an ease", ease(share)) : share));
  if (eases.length === arrivals.length) return pick(stretch, shares);
  return pick(
    pick(
      stretch,
      arrivals.map(({ ease }) => eases.indexOf(ease)),
    ).named("ease"),
    shares,
  );
}

/** An ease may overshoot, which a colour has no room for. */
const blendColours = (from: Vec4, to: Vec4, share: Float): Vec4 =>
  mixColours(from, to, share).clamp(0, from.max(to).max(1));

/**
 * The value at `t` of an animation through some keys, each `[time, value]` or `[time, value, ease]`. It moves evenly
 * unless the key that it arrives at has an ease, and holds before the first key and after the last. Two keys at one time
 * make a jump. Values are floats, vectors or colours.
 *
 * @example
 * const height = keyframes(cycle(2), [[0, 0.6], [0.7, -0.6, ease.outBounce], [1, 0.6, ease.inOutCubic]]);
 * export default sdf.circle(0.2).translate(0, height).fill("gold");
 */
export function keyframes<const Keys extends readonly (Keyframe | Unsized)[]>(
  t: FloatLike,
  keys: Keys,
  ...extra: NoMore
): Expr<Blended<Keys[number][1]>> {
  refuseExtra("keyframes", extra);
  const now = asFloat("keyframes: t", t);
  if (!Array.isArray(keys) || keys.length === 0)
    reject("keyframes: the keys", "an array of one [time, value] or more", keys);
  const read = Array.from(keys, toKey);
  const [times, { values, areColours }] = [timesOf(read), valuesOf(read)];
  if (read.length === 1) return values[0] as never;

  const stretch = stretchAt(now, times).named("key");
  const next = stretch.add(1).named("nextKey");
  const [start, end] = [pick(stretch, times).named("start"), pick(next, times).named("end")];
  const [from, to] = [pick(stretch, values).named("from"), pick(next, values).named("to")];
  const share = eased(now.sub(start).div(end.sub(start)).clamp(0, 1).named("share"), stretch, read.slice(1));
  // Unlike `mix`, this leaves a value that two keys share exactly as it is.
  const between = areColours ? blendColours(wrap(from.node), wrap(to.node), share) : from.add(to.sub(from).mul(share));
  // The keys' own values need no rounding, and no help from an ease that misses 0 or 1.
  return now
    .lessThan(end)
    .select(now.greaterThan(start).select(between as Float, from), to)
    .named("keyed") as never;
}
