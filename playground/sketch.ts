import type { ParamValue, Pixels, RenderState, Serialized } from "isoshade";

/** What the sandbox is given: code, and the dropped files that it may read. */
export interface Order {
  readonly source: string;
  readonly files: readonly File[];
}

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
  /** The source could not be parsed, so none of it ran. */
  readonly isSyntax?: boolean;
}

export type Params = Readonly<Record<string, ParamValue>>;
