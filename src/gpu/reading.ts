import { vec4 } from "../dsl/expression/constructors.js";
import { uv } from "../dsl/expression/inputs.js";
import type { PictureLike, Vec2Like } from "../dsl/expression/likes.js";
import { isPicture, type Picture } from "../dsl/expression/picture.js";
import { laneCount } from "../dsl/ir/types.js";
import { texture } from "../dsl/language/texture.js";
import { toPicture } from "../dsl/picture/discard.js";
import { toRaw } from "../dsl/picture/output.js";
import { checkArea, type FloatImage, type Region, resolveRegion } from "../runtime/image.js";
import { ownSize } from "../runtime/texture.js";
import type { ReadOptions } from "./catalogue.js";
import type { Checker, TextureSource } from "./sources.js";

// What `read`, `bake` and `image` do in either renderer.

export function checkedRegion(caller: string, options: Parameters<typeof resolveRegion>[1]): Region {
  const region = resolveRegion(caller, options);
  checkArea(caller, region.width, region.height);
  return region;
}

/** A value as a picture whose first so many channels hold it. */
export function bakeable(expr: unknown): [picture: Picture, channels: number] {
  const raw = toRaw("bake", expr);
  const channels = laneCount(raw.type);
  if (channels > 4)
    throw new TypeError(
      "bake: a GPU gives four channels, and a mat3 has nine. Bake m.mul([1, 0, 0]) and the other columns.",
    );
  return [toPicture("bake", isPicture(expr) ? expr : channels === 2 ? vec4(raw as Vec2Like, 0, 1) : raw), channels];
}

export function toFloatImage(
  { width, height }: Pick<Region, "width" | "height">,
  channels: number,
  floatAt: (pixel: number, channel: number) => number,
): FloatImage {
  // Adding zero turns -0 into 0, since drivers differ in which they give.
  const data = new Float32Array(width * height * channels).map(
    (_, at) => floatAt(Math.floor(at / channels), at % channels) + 0,
  );
  return { width, height, channels, data };
}

/** What to read for the texels of a source. */
export const viewOf = (source: TextureSource, textures: Checker): [PictureLike, ReadOptions] => [
  texture("source").sample(uv, { filter: "nearest" }),
  { ...ownSize(textures.check("image: the source", source)), textures: { source } },
];
