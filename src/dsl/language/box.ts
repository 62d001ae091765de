import type { Float, Vec2 } from "../expression/expr.js";

/** Inigo Quilez's form: the overshoot past the nearest corner outside, and the nearest side inside. */
export function boxDistance(p: Vec2, half: Vec2): Float {
  const past = p.abs().sub(half).named("past");
  return past.max(0).length().add(past.x.max(past.y).min(0));
}
