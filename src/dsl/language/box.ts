import type { Float } from "../expression/expr.js";
import { greatestOf } from "../expression/lanes.js";
import type { Point } from "./arguments.js";

/** Inigo Quilez's form: the overshoot past the nearest corner outside, and the nearest side inside. */
export const cornerDistance = (past: Point): Float => past.max(0).length().add(greatestOf(past).min(0));

export const boxDistance = (p: Point, half: Point): Float => cornerDistance(p.abs().sub(half).named("past"));
