import { float } from "../expression/constructors.js";
import type { Vec2 } from "../expression/expr.js";
import { fragCoord, mouse, resolution } from "../expression/inputs.js";
import type { FloatLike, PictureLike, Vec2Like } from "../expression/likes.js";
import type { Picture } from "../expression/picture.js";
import { asFloat, asVec2 } from "../language/arguments.js";
import { unitInPixels } from "../language/gradient.js";
import { HUGE } from "../semantics/finite.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { toPicture } from "./discard.js";
import { framed, reframe } from "./reframe.js";

/**
 * A closer or a wider look at a picture: `zoom` times the size, with the position `centre` in the middle. It is drawn
 * as a part of a larger image, so edges stay one pixel wide.
 */
export function magnify(picture: PictureLike, zoom: FloatLike, centre: Vec2Like = [0, 0], ...extra: NoMore): Picture {
  refuseExtra("magnify", extra);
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
