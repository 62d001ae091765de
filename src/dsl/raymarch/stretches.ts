import { type Float, type Point, slopes } from "../language/index.js";
import { distanceOf } from "../library/sdf/expand.js";
import { makeTree, rebuilt, type ShapeTree } from "../library/sdf/tree.js";

// An uneven scale makes its field safe by shrinking it as the least factor does. Along the other axes it then falls far
// short, and would cast a shadow where there is nothing.

export const isStretch = ({ isGentle, values }: ShapeTree): boolean => Boolean(isGentle && values);

/** The distance to the point that was the nearest before the stretch. For a box it is true, and it is never too small. */
function toStretchedPoint(stretch: ShapeTree, p: Point): Float {
  const [, least, sizes] = stretch.values as [Point, Float, Point];
  const ratios = sizes.div(least).named("ratios");
  const field = distanceOf(stretch, p).named("field");
  const normal = slopes(field, p).mul(ratios).normalize().named("normal");
  return field.mul(normal.mul(ratios).length().max(1));
}

/** The same solid, with a field that is no longer a bound but is nearer to the distance. */
export const unstretched = (tree: ShapeTree): ShapeTree =>
  rebuilt(tree, (node) =>
    isStretch(node)
      ? makeTree({
          form: "field",
          word: "stretched",
          parts: [],
          reach: node.reach,
          distance: { combine: (_, p) => toStretchedPoint(node, p) },
        })
      : undefined,
  );
