import {
  needsOf,
  type ParamValue,
  type PictureLike,
  type PictureNeeds,
  type Pixels,
  type RenderState,
  serialize,
} from "isoshade";

/** What the sandbox is given: code, and the dropped files that it may read. */
export interface Order {
  readonly source: string;
  readonly files: readonly File[];
}

/** What running a source file gives. */
export interface Sketch {
  /** The serialized picture as JSON, which only workers parse: to the page, a graph of any size is one string. */
  readonly graph: string;
  readonly needs: PictureNeeds;
  readonly textures: Readonly<Record<string, Pixels>>;
  readonly state?: RenderState;
}

/** A picture in the form that the page passes on. It throws if the picture is past a limit. */
export const sketchOf = (picture: PictureLike): Sketch => ({
  needs: needsOf(picture),
  graph: JSON.stringify(serialize(picture)),
  textures: {},
});

/** Why it gave nothing, and where. */
export interface Failure {
  readonly failure: string;
  readonly line?: number;
  /** The source could not be parsed, so none of it ran. */
  readonly isSyntax?: boolean;
}

export type Params = Readonly<Record<string, ParamValue>>;
