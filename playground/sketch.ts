import type { ParamValue, Pixels, RenderState, Serialized } from "isoshade";

/** What running a source file gives. */
export interface Sketch {
  readonly graph: Serialized;
  readonly textures: Readonly<Record<string, Pixels>>;
  readonly state?: RenderState;
}

/** Why it gave nothing, and where. */
export interface Failure {
  readonly failure: string;
  readonly line?: number;
}

export type Params = Readonly<Record<string, ParamValue>>;
