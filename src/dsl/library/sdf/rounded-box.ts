import { boxDistance, type Float, leastOf, type Point } from "../../language/index.js";
import type { Geometry } from "./primitive.js";

/** A box, in the plane or in space, whose corners have radii that may differ by quadrant. */
export function roundedGeometry(size: Point, radiusAt: (p: Point) => Float): Geometry {
  const half = size.mul(0.5).named("halfSize");
  const heldAt = (p: Point): Float => radiusAt(p).min(leastOf(half)).named("corner");
  return {
    distance: (p) => boxDistance(p, half.sub(heldAt(p))).sub(heldAt(p)),
    extent: (u) =>
      u
        .abs()
        .dot(half.sub(heldAt(u)))
        .add(heldAt(u)),
  };
}
