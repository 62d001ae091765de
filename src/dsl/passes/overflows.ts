import { indices } from "../../collections.js";
import type { Lowered, Program } from "../ir/lowered.js";
import type { Bounds, InputName, Param } from "../ir/parts.js";
import { laneCount } from "../ir/types.js";
import { span } from "../semantics/bounds.js";
import { HUGE } from "../semantics/finite.js";
import { COMPONENTWISE, type Lanes, largest, PRODUCTS, unsaturatedBounds, within } from "../semantics/native-bounds.js";
import { SATURATE, SATURATE_ARGUMENTS, saturationOf, UNWIND, WEIGH_ENDS } from "../semantics/ranges.js";
import { type Analysis, analyse } from "./analyse.js";
import { correlationOf } from "./builder.js";

// A native shader has guards only where inputs of everyday sizes could spoil the picture, as infinity does by turning to NaN.

const LARGEST_FLOAT = 3.4e38;

/** The most that an argument from outside is taken to be, and a param unless its own value is more. */
const EVERYDAY = 2 ** 16;

const SIDE = 2 ** 14;

/** A small image has the coordinates of a large one, so a least size here bounds `position` at some hundreds. */
const INPUTS: Readonly<Record<InputName, Bounds>> = {
  resolution: [2 ** 8, SIDE],
  pixel: [0.5, SIDE],
  fragCoord: within(SIDE),
  mouse: within(SIDE),
  uv: within(2),
  position: within(2 ** 8),
  frontFacing: [0, 1],
  time: within(2 ** 31),
  timeRest: within(2 ** 7),
};

/** Past this a float has no fraction. */
const COARSE = 2 ** 24;

/** With a coarse first argument, drivers' sines leave the unit circle, and a + (b - a) × t loses b. */
const COARSE_GUARDS: Readonly<Record<string, number>> = { sin: UNWIND, cos: UNWIND, tan: UNWIND, mix: WEIGH_ENDS };

const limited = (bounds: Bounds, limit: number): Bounds =>
  span(bounds.map((end) => Math.min(Math.max(end, -limit), limit)));

function widen(state: Lanes, next: Lanes): Lanes {
  const reach = (end: number): number => [EVERYDAY, HUGE].find((step) => end <= step) ?? LARGEST_FLOAT;
  const wider = state.map(([low, high], at): Bounds => {
    const [nextLow, nextHigh] = next[at];
    return [nextLow < low ? -reach(-nextLow) : low, nextHigh > high ? reach(nextHigh) : high];
  });
  return wider.join() === state.join() ? state : wider;
}

/** Finds the operations of a native program that could reach infinity or lose all their digits, with the guard that each needs. */
export function findOverflows(program: Program, numbersOf: (param: Param) => readonly number[]): Map<Lowered, number> {
  const guards = new Map<Lowered, number>();
  const guard = (node: Lowered, kind: number): unknown => guards.set(node, (guards.get(node) ?? 0) | kind);

  function held(node: Lowered, bounds: Bounds): Bounds {
    if (largest(bounds) <= LARGEST_FLOAT) return bounds;
    guard(node, SATURATE);
    return limited(bounds, saturationOf(node));
  }

  function ofProduct(node: Lowered<"native">, args: readonly Lanes[]): Bounds {
    const { limit, bounds } = PRODUCTS[node.data.name];
    const [term, result = term] = bounds(args, correlationOf(node.args));
    if (largest(term) <= LARGEST_FLOAT) return result;
    guard(node, SATURATE_ARGUMENTS);
    const heldArgs = args.map((lanes) => lanes.map((lane) => limited(lane, limit)));
    return ofProduct(node, heldArgs);
  }

  const value: Analysis<Lanes>["value"] = (node, args) => {
    const each = (rule: (args: Bounds[], lane: number) => Bounds): Lanes =>
      indices(laneCount(node.type)).map((lane) =>
        rule(
          args.map((arg) => arg[lane] ?? arg[0]),
          lane,
        ),
      );
    switch (node.kind) {
      case "constant":
        return node.data.map((value) => [value, value]);
      case "construct":
        return args.flat();
      case "swizzle":
        return node.data.map((lane) => args[0][lane]);
      case "input":
        return each(() => INPUTS[node.data]);
      case "param":
        return each((_, lane) =>
          node.type === "bool" ? [0, 1] : within(Math.max(EVERYDAY, Math.abs(numbersOf(node.data)[lane]))),
        );
      case "primitive":
        return each((lanes) => held(node, unsaturatedBounds(node.data, lanes, correlationOf(node.args))));
      case "native":
        if (node.data.name in COARSE_GUARDS && args[0].some((lane) => largest(lane) > COARSE))
          guard(node, COARSE_GUARDS[node.data.name]);
        return node.data.name in PRODUCTS
          ? Array(laneCount(node.type)).fill(ofProduct(node, args))
          : each((lanes) => held(node, COMPONENTWISE[node.data.name]?.(lanes) ?? node.data.bounds));
      case "variable":
        return each(() => (node.type === "bool" ? [0, 1] : within(EVERYDAY)));
      case "lookup":
      case "texel":
      case "textureSize":
        return each(() => node.bounds);
    }
  };

  analyse<Lanes>(program, {
    value,
    counting: (count) => [[0, count]],
    widen,
    mostTurns: 24,
  });
  return guards;
}
