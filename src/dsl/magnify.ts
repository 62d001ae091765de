import { asFloat, asVec2 } from "./arguments.js";
import { checkCount } from "./arity.js";
import { float } from "./constructors.js";
import { HUGE } from "./finite.js";
import { unitInPixels } from "./gradient.js";
import type { Vec2 } from "./graph/expr.js";
import type { Picture } from "./graph/picture.js";
import type { FloatLike, PictureLike, Vec2Like } from "./graph/types.js";
import { fragCoord, mouse, resolution } from "./inputs.js";
import { framed, reframe } from "./passes/reframe.js";
import { toPicture } from "./picture.js";

/**
 * A closer or a wider look at a picture: `zoom` times the size, with the position `centre` in the middle. It is drawn
 * as a part of a larger image, so edges stay one pixel wide.
 */
export function magnify(picture: PictureLike, zoom: FloatLike, centre: Vec2Like = [0, 0]): Picture {
  checkCount("magnify(picture, zoom, centre)", arguments);
  const factor = asFloat("magnify: the zoom", zoom).max(1e-6);
  const size = resolution.mul(factor);
  const shift = asVec2("magnify: the centre", centre)
    .mul(unitInPixels().mul(factor))
    .add(size.sub(resolution).mul(0.5));
  const moved = (point: Vec2): Vec2 => point.add(shift);
  const placed = reframe(toPicture("magnify: the picture", picture), {
    uv: moved(fragCoord).div(size),
    resolution: size,
    mouse: moved(mouse),
  });
  return framed(placed, factor, float(-HUGE));
}
