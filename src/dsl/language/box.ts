import { fn } from "../expression/fn.js";

/** Inigo Quilez's form: the overshoot past the nearest corner outside, and the nearest side inside. */
export const boxDistance = /* @__PURE__ */ fn("box", ["vec2 p", "vec2 halfSize"], (p, half) => {
  const past = p.abs().sub(half).named("past");
  return past.max(0).length().add(past.x.max(past.y).min(0));
});
