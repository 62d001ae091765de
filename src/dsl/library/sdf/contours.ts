import {
  asFloat,
  asSize,
  type Float,
  type FloatLike,
  isPicture,
  minus,
  type NoMore,
  type PictureLike,
  paintedDistance,
  pixelSize,
  refuseExtra,
  refuseMarched,
  reject,
  steepness,
  toColourNode,
  toNode,
  type Vec3,
  vec3,
  wrap,
} from "../../language/index.js";
import { isShape, type Shape } from "./shape.js";

/** A shape's distance, a float itself, or the distance to what is painted in a picture. */
export function fieldOf(subject: string, source: Shape | PictureLike, to: "shape" | "ink" = "shape"): Float {
  if (isShape(source)) return source.distance();
  if (!isPicture(source) && toNode(subject, source, undefined, "a shape or a picture").type === "float")
    return asFloat(subject, source);
  const colour = toColourNode(subject, source);
  const painted = paintedDistance(colour, to);
  if (!painted) refuseMarched(subject, colour);
  return wrap(
    painted ?? reject(subject, "a shape, a float, or a picture in which a shape is filled or stroked", source),
  );
}

/** The float that `contours` shows: a shape's distance, or the least of those of the shapes painted in a picture. */
export function distanceField(source: Shape | PictureLike, ...extra: NoMore): Float {
  refuseExtra("distanceField", extra);
  return fieldOf("distanceField: the source", source);
}

/**
 * A view of a shape's distance, of the shapes painted in a picture, or of any float: warm above zero, cool below, with
 * a line every `spacing` and a bright one at zero.
 */
export function contours(field: Shape | PictureLike, spacing: FloatLike = 0.1, ...extra: NoMore): Vec3 {
  refuseExtra("contours", extra);
  const value = fieldOf("contours: the field", field);
  const step = asSize("contours: spacing", spacing).max(1e-9);
  const perPixel = steepness(value).mul(pixelSize()).max(1e-12).named("perPixel");
  const line = (offset: Float, halfWidth: number): Float =>
    minus(halfWidth + 0.5, offset.abs().div(perPixel)).clamp(0, 1);
  const levels = value.div(step);
  const ground = value
    .lessThan(0)
    .select(vec3("#3f8fd9"), vec3("#e89a4a"))
    .mul(minus(1, levels.abs().mul(-0.4).exp().mul(0.55)));
  return ground.mul(minus(1, line(levels.sub(levels.round()).mul(step), 0.5).mul(0.35))).mix(1, line(value, 1));
}
