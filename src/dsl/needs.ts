import type { Param } from "./graph/node.js";
import type { PictureLike } from "./graph/types.js";
import { survey } from "./passes/survey.js";
import { toPicture } from "./picture.js";

/** What a picture reads from outside. */
export interface PictureNeeds {
  /** Each param's name, type, default (as `initial`) and hints. */
  readonly params: readonly Param[];
  readonly textures: readonly string[];
  /** Whether it reads the time. */
  readonly isAnimated: boolean;
  readonly readsMouse: boolean;
}

/** Lists what a picture reads, as for making controls. It throws if the picture is past a limit. */
export function needsOf(picture: PictureLike): PictureNeeds {
  const { params, textures, inputs } = survey([toPicture("needsOf: the picture", picture).flattened.node]);
  return {
    params: [...params.values()],
    textures: [...textures],
    isAnimated: inputs.has("time"),
    readsMouse: inputs.has("mouse"),
  };
}
