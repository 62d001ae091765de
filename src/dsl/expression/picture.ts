import { isHandle } from "../ir/node.js";
import type { NoMore } from "../validate/arity.js";
import { checkFunction } from "../validate/check.js";
import { adviseOnShapeMethods } from "../validate/mistakes.js";
import { CHOOSE, type Choosable, type Chooser } from "./choice.js";
import { toColourHandle } from "./coerce.js";
import type { Bool, Vec4 } from "./expr.js";
import type { BoolLike, FloatLike, PictureLike } from "./likes.js";

/** What to clip by: a shape, a mask from 0 to 1, or a condition. */
export type Clip = { mask(): FloatLike } | FloatLike | BoolLike;

/** A colour, and a condition for keeping the pixel. `alphaTest`, `clip`, `sprite` and `layers` make one. */
export class Picture implements Choosable<Picture> {
  constructor(
    /** The colour, with straight alpha. */
    readonly colour: Vec4,
    /** False where the pixel is dropped. */
    readonly keep: Bool,
  ) {}

  static {
    adviseOnShapeMethods(Picture.prototype);
  }

  /** The colour, with 0, 0, 0, 0 where the pixel is dropped. */
  get flattened(): Vec4 {
    return this.keep.select(this.colour, 0);
  }

  /** This picture on top of another. A pixel is dropped only where both drop it. */
  over(below: PictureLike, ...extra: NoMore): Picture {
    return new Picture(this.flattened.over(below, ...extra), this.keep.or(isPicture(below) ? below.keep : true));
  }

  /** Fades it: its alpha times `share`, which is clamped to 0..1. It drops the same pixels as before. */
  opacity(share: FloatLike, ...extra: NoMore): Picture {
    return new Picture(this.colour.opacity(share, ...extra), this.keep);
  }

  /** Shows it only within a shape or a mask, with a soft edge. The pixels outside are dropped. */
  clip(to: Clip, ...extra: NoMore): Picture {
    const { colour, keep } = this.colour.clip(to, ...extra);
    return new Picture(colour, this.keep.and(keep));
  }

  /** @internal */
  [CHOOSE](caller: string, items: readonly unknown[], choose: Chooser): Picture {
    const colours = items.map((item) =>
      isPicture(item) ? item.colour : toColourHandle(`${caller}: beside a picture, each choice`, item),
    );
    return new Picture(choose(colours) as Vec4, choose(items.map((item) => !isPicture(item) || item.keep)) as Bool);
  }

  /** Passes this to a function, to keep a chain flowing: `picture.pipe(alphaTest, 0.5)`. */
  pipe<Args extends unknown[], R>(f: (picture: this, ...args: Args) => R, ...args: Args): R {
    return checkFunction("pipe: the argument", f)(this, ...args);
  }
}

/** Goes by shape, not class: a user's file may import another copy of the library than the command line does. */
export const isPicture = (value: unknown): value is Picture => isHandle((value as Picture | undefined)?.keep);
