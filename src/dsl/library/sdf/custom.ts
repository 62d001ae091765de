import { asFloat, checkCount, checkFunction, type FloatLike, type Vec2 } from "../../language/index.js";
import { Shape } from "./shape.js";

/** A shape from your own field, negative inside. It need not be a true distance: painting measures its slope. */
export function custom(field: (p: Vec2) => FloatLike): Shape {
  checkCount("sdf.custom(field)", arguments);
  checkFunction("custom: the field", field);
  return new Shape((p, notes) => {
    notes.warped = true;
    return asFloat("custom: the field's result", field(p));
  });
}
