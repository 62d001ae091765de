import type { PictureLike } from "../dsl/expression/likes.js";
import type { Param } from "../dsl/ir/node.js";
import { survey } from "../dsl/passes/survey.js";
import { toPicture } from "../dsl/picture/discard.js";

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
