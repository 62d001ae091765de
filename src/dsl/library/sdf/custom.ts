import {
  asFloat,
  checkFunction,
  type Float,
  type FloatLike,
  HUGE,
  type NoMore,
  type Point,
  refuseExtra,
  type Vec2,
} from "../../language/index.js";
import type { Space } from "./field.js";
import { leaf } from "./primitive.js";
import { PLANE, type Shape } from "./shape.js";

export function customIn<F>(space: Space<F>, field: (p: never) => FloatLike, extra: NoMore): F {
  refuseExtra(`${space.module}.custom`, extra);
  checkFunction("custom: the field", field);
  const distance = (p: Point): Float => asFloat("custom: the field's result", field(p as never));
  return space.make({ ...leaf("field", "custom", { distance, extent: () => HUGE }), isWarped: true });
}

/** A shape from your own field, negative inside. It need not be a true distance: painting measures its slope. */
export const custom = (field: (p: Vec2) => FloatLike, ...extra: NoMore): Shape => customIn(PLANE, field, extra);
