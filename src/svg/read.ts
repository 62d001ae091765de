import { once } from "../collections.js";
import { float } from "../dsl/expression/constructors.js";
import type { Vec4 } from "../dsl/expression/expr.js";
import { Path } from "../dsl/library/paths/path.js";
import { type NoMore, refuseExtra } from "../dsl/validate/arity.js";
import { DESCRIPTION } from "../dsl/validate/check.js";
import { LUMINANCE, paintScene } from "./painter.js";
import { isColour } from "./paints.js";
import { clipped, type Region, unionOf, without } from "./regions.js";
import { type Group, type Part, sceneOf } from "./scene.js";
import { simplified } from "./simplify.js";

/** What an SVG file draws. Its `viewBox` is centred, and the longer side spans -1..1. */
export interface Artwork {
  /** All that it paints, strokes too, as one shape. */
  readonly shape: Path;
  /** Its own colours. */
  readonly picture: Vec4;
}

/** Where a mask lets through more than it holds back. */
function openingOf({ parts, isAlpha }: NonNullable<Group["mask"]>): Region {
  const isDark = (part: Part): boolean => {
    const paint = "paint" in part && part.paint;
    return (
      !isAlpha && paint && isColour(paint) && LUMINANCE.reduce((sum, weight, at) => sum + weight * paint[at], 0) < 0.5
    );
  };
  return parts.reduce<Region>(
    (open, part) => (isDark(part) ? without(open, paintedIn([part])) : unionOf([open, paintedIn([part])])),
    [],
  );
}

const paintedIn = (parts: readonly Part[]): Region =>
  unionOf(
    parts.map((part) => {
      if ("region" in part) return part.region;
      return part.mask ? clipped(paintedIn(part.parts), openingOf(part.mask)) : paintedIn(part.parts);
    }),
  );

/**
 * Reads an SVG file, from its text or its bytes. What it cannot draw is an error that names the element, and it loads
 * nothing that the file links to.
 *
 * @example
 * const { shape, picture } = await readSVG('<svg viewBox="0 0 4 4"><circle cx="2" cy="2" r="1" fill="gold"/></svg>');
 * export default picture.over(shape.shadow());
 */
export async function readSVG(file: string | Uint8Array | ArrayBuffer, ...extra: NoMore): Promise<Artwork> {
  refuseExtra("readSVG", extra);
  const scene = sceneOf(await simplified(file));
  const [boundary, picture] = [once(() => paintedIn(scene)), once(() => paintScene(scene))];
  const artwork = {
    [DESCRIPTION]: "an SVG's artwork (use its .picture, or paint its .shape)",
    shape: new Path({ name: "artwork", unit: float(1), written: boundary, boundary }),
    get picture(): Vec4 {
      return picture();
    },
  };
  return artwork;
}
