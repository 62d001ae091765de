import { cached } from "../collections.js";
import type { Picture } from "../dsl/expression/picture.js";
import type { Precision } from "../dsl/passes/lower.js";
import { toPicture } from "../dsl/picture/discard.js";
import { checkOptions } from "../dsl/validate/check.js";
import { checkPrecision, type Dialect } from "../glsl-emit/dialects.js";
import { FRAME_OPTIONS, type ImageOptions } from "../runtime/frame.js";
import type { Region } from "../runtime/image.js";
import type { Shader, Shaders } from "./shaders.js";
import type { TextureSource } from "./sources.js";

/** How a renderer draws. */
export interface RendererOptions {
  /** `"exact"` by default. A WebGL1 regl has only `"native"`. */
  readonly precision?: Precision;
}

/** What to draw with. On a renderer's own canvas, `width` and `height` resize it first. */
export type DrawOptions = RendererOptions & Partial<ImageOptions<TextureSource>>;

/** What to read back with. The size is that of the canvas by default. */
export type ReadOptions = DrawOptions & {
  /** Read only this part of the image. */
  readonly region?: Region;
};

const DRAW_OPTIONS = [...FRAME_OPTIONS, "precision"] as const;

/** The shaders of one renderer, which live as long as their pictures do. */
export class Catalogue {
  private readonly known = new WeakMap<object, Map<Precision, Shaders>>();
  private isClosed = false;

  constructor(
    private readonly dialect: Dialect,
    private readonly usual: Precision,
    private readonly write: (picture: Picture, precision: Precision) => Shaders,
  ) {
    checkPrecision("createRenderer", dialect, usual);
  }

  /** Checks the options of a call, and gives the shaders for its source, which is shown as `picture`. */
  shadersFor(
    caller: string,
    source: unknown,
    options: ReadOptions,
    picture = toPicture(`${caller}: the picture`, source),
  ): Shaders {
    if (this.isClosed) throw new Error(`${caller}: the renderer is destroyed. Make another with createRenderer().`);
    const given = checkOptions(caller, options, caller === "draw" ? DRAW_OPTIONS : [...DRAW_OPTIONS, "region"]);
    const precision = checkPrecision(caller, this.dialect, given.precision ?? this.usual);
    const variants = cached(this.known, Array.isArray(source) ? {} : Object(source), () => new Map());
    return cached(variants, precision, () => this.write(picture, precision));
  }

  writtenFor(source: unknown): Shader[] {
    return [...(this.known.get(Object(source))?.values() ?? [])].flatMap(({ written }) => [...written.values()]);
  }

  /** Refuses any more calls. It gives whether it was open. */
  close(): boolean {
    const wasOpen = !this.isClosed;
    this.isClosed = true;
    return wasOpen;
  }
}
