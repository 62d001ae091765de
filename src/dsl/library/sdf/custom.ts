import {
  asFloat,
  checkFunction,
  type Float,
  type FloatLike,
  HUGE,
  type NoMore,
  refuseExtra,
  type Vec2,
} from "../../language/index.js";
import { leaf } from "./primitive.js";
import { Shape } from "./shape.js";

/** A shape from your own field, negative inside. It need not be a true distance: painting measures its slope. */
export function custom(field: (p: Vec2) => FloatLike, ...extra: NoMore): Shape {
  refuseExtra("sdf.custom", extra);
  checkFunction("custom: the field", field);
  const distance = (p: Vec2): Float => asFloat("custom: the field's result", field(p));
  return new Shape({ ...leaf("field", "custom", { distance, extent: () => HUGE }), isWarped: true });
}
