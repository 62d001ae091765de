import { vec4 } from "../dsl/expression/constructors.js";
import { type Vec4, wrap } from "../dsl/expression/expr.js";
import type { ColourLike, PictureLike } from "../dsl/expression/likes.js";
import type { Node } from "../dsl/ir/node.js";
import { asColour } from "../dsl/language/arguments.js";
import { readerOf } from "../dsl/language/numbers.js";
import { fieldOf } from "../dsl/library/sdf/contours.js";
import { isShape, type Shape } from "../dsl/library/sdf/shape.js";
import { refuseMarched } from "../dsl/passes/painted.js";
import { checkFinite, checkFunction, checkOptions, reject } from "../dsl/validate/check.js";
import { FRAME_OPTIONS, type FrameOptions, type ImageOptions } from "../runtime/frame.js";
import { Elements } from "./elements.js";
import { fillsIn, flatFill, layersOf, NotVectorError } from "./layers.js";
import { checkLevels } from "./levels.js";
import { documentOf } from "./markup.js";
import { isFlat, opener } from "./opening.js";
import { type Length, type Page, toPage } from "./page.js";
import { mapped } from "./points.js";
import { compiled, unitOf } from "./sampling.js";

/** The page that `toSVG` draws on, and what the picture reads. */
export interface SVGOptions extends FrameOptions {
  /** In pixels, or a length such as `"210mm"`, which makes the file's unit the millimetre. 512 by default. */
  readonly width?: Length;
  /** The same as the width by default. */
  readonly height?: Length;
  /** How far a curve may stray from the true edge, in the file's unit. By default a tenth of a pixel, or 0.026 mm. */
  readonly tolerance?: number;
  /** Draw the lines along which a float, or a shape's distance, has these values. */
  readonly levels?: readonly number[];
  /** That of a bare shape, or of the lines at `levels`; black by default. */
  readonly colour?: ColourLike;
  /** That of the lines at `levels`, in the file's unit. By default one pixel, or 0.26 mm. */
  readonly lineWidth?: number;
  /** Called after each fill, stroke or level, with the share that is done. */
  readonly onProgress?: (done: number) => void;
}

const OPTIONS = [...FRAME_OPTIONS, "tolerance", "levels", "colour", "lineWidth", "onProgress"] as const;

/** What a drawing of either kind is traced with. */
interface Job {
  readonly page: Page;
  readonly frame: ImageOptions;
  /** Gives the writer for so many fills or levels. */
  readonly begin: (count: number) => Elements;
}

function pictureElements(picture: Vec4, { frame, begin }: Job): string[] {
  const read = readerOf("toSVG", picture, frame);
  const numbersOf = (node: Node): readonly number[] => (node.kind === "constant" ? node.data : read(wrap(node)));
  try {
    const layers = layersOf(picture.node, { opened: opener(), numbersOf });
    return begin(fillsIn(layers).length).ofLayers(layers);
  } catch (error) {
    // Only now, since a solid that a param or the time has switched off is no obstacle.
    if (error instanceof NotVectorError) refuseMarched("toSVG: the picture", picture.node);
    throw error;
  }
}

function levelElements(
  source: Shape | PictureLike,
  ink: Vec4,
  options: SVGOptions,
  { page, frame, begin }: Job,
): string[] {
  const [value, levels] = [fieldOf("toSVG: with levels, the first argument", source), checkLevels(options.levels)];
  const { lineWidth = page.scale } = options;
  if (checkFinite("toSVG: lineWidth", lineWidth) <= 0) reject("toSVG: lineWidth", "above 0", lineWidth);
  if (!isFlat(ink.node)) reject("toSVG: colour", "the same all over the page", ink);
  const pen = flatFill(readerOf("toSVG", vec4(ink.rgb, ink.a.add(value)), frame)(ink));
  const [field, unit] = [compiled(value, page, frame), unitOf(page)];
  const fields = levels.map((level) => [level, mapped(field, (each) => (each - Math.fround(level)) * unit)] as const);
  return begin(levels.length).ofLevels(new Map(fields), pen, lineWidth / page.scale);
}

/**
 * A shape, a picture of flat fills and strokes, or the contour lines of a float, as the text of an SVG file. It shows
 * what `render` would. A picture that has no vector form is an error.
 *
 * @example
 * toSVG(sdf.star(5, 0.9).stroke("black"), { width: "100mm" });
 */
export function toSVG(source: Shape | PictureLike, options: SVGOptions = {}): string {
  const {
    levels,
    colour,
    onProgress = () => {},
    time,
    mouse,
    params,
    textures,
  } = checkOptions("toSVG", options, OPTIONS);
  checkFunction("toSVG: onProgress", onProgress);
  if (levels === undefined && options.lineWidth !== undefined)
    throw new TypeError("toSVG: lineWidth is for levels. Give a stroke its width in shape.stroke(colour, width).");
  if (levels === undefined && !isShape(source) && colour !== undefined)
    throw new TypeError("toSVG: colour is for a bare shape, or for levels. A picture has its own colours.");
  const [page, ink] = [toPage(options), asColour("toSVG: colour", colour ?? "black")];
  const frame = { width: Math.round(page.width), height: Math.round(page.height), time, mouse, params, textures };
  function begin(count: number): Elements {
    let traced = 0;
    return new Elements(
      page,
      (field) => compiled(field, page, frame),
      () => onProgress(++traced / count),
    );
  }
  const job = { page, frame, begin };
  if (levels !== undefined) return documentOf(page, levelElements(source, ink, options, job));
  const picture = isShape(source) ? source.fill(ink) : asColour("toSVG: the first argument", source);
  return documentOf(page, pictureElements(picture, job));
}
