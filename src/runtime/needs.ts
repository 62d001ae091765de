import type { PictureLike } from "../dsl/expression/likes.js";
import type { Param } from "../dsl/ir/parts.js";
import { periodOf } from "../dsl/passes/period.js";
import { survey } from "../dsl/passes/survey.js";
import { toPicture } from "../dsl/picture/discard.js";

/** What a picture reads from outside. */
export interface PictureNeeds {
  /** Each param's name, type, default (as `initial`) and hints. */
  readonly params: readonly Param[];
  readonly textures: readonly string[];
  /** Whether it reads the time. */
  readonly isAnimated: boolean;
  /** The seconds after which it repeats, if it reads the time only through `cycle`, and its cycles line up. */
  readonly period?: number;
  readonly readsMouse: boolean;
}

/** Lists what a picture reads, as for making controls. It throws if the picture is past a limit. */
export function needsOf(picture: PictureLike): PictureNeeds {
  const { node } = toPicture("needsOf: the picture", picture).flattened;
  const { params, textures, inputs } = survey([node]);
  return {
    params: [...params.values()],
    textures: [...textures],
    isAnimated: inputs.has("time"),
    period: inputs.has("time") ? periodOf(node) : undefined,
    readsMouse: inputs.has("mouse"),
  };
}
