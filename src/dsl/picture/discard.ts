import { bool } from "../expression/constructors.js";
import type { BoolLike, FloatLike, PictureLike } from "../expression/likes.js";
import { isPicture, Picture } from "../expression/picture.js";
import { asBool, asColour, asFloat } from "../language/arguments.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";

const KEPT = /* @__PURE__ */ bool(true);

export const toPicture = (subject: string, value: unknown): Picture =>
  isPicture(value) ? value : new Picture(asColour(subject, value), KEPT);

/** Drops the pixel where the condition holds. */
export function discardIf(picture: PictureLike, condition: BoolLike, ...extra: NoMore): Picture {
  refuseExtra("discardIf", extra);
  const { colour, keep } = toPicture("discardIf: the picture", picture);
  return new Picture(colour, keep.and(asBool("discardIf: the condition", condition).not()));
}

/** Drops the pixel where its alpha is below the threshold. */
export function alphaTest(picture: PictureLike, threshold: FloatLike, ...extra: NoMore): Picture {
  refuseExtra("alphaTest", extra);
  const { colour, keep } = toPicture("alphaTest: the picture", picture);
  const least = asFloat("alphaTest: the threshold", threshold);
  return new Picture(colour, keep.and(colour.a.greaterThanEqual(least)));
}
