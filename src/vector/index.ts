import { prepareRaw } from "../cpu-ref/prepare.js";
import { Probe } from "../cpu-ref/probe.js";
import { toColourNode } from "../dsl/expression/coerce.js";
import { vec4 } from "../dsl/expression/constructors.js";
import { type Float, wrap } from "../dsl/expression/expr.js";
import type { ColourLike, PictureLike } from "../dsl/expression/likes.js";
import type { Handle } from "../dsl/ir/node.js";
import { asColour } from "../dsl/language/arguments.js";
import { numbersAt } from "../dsl/language/numbers.js";
import { fieldOf } from "../dsl/library/sdf/contours.js";
import { isShape, type Shape } from "../dsl/library/sdf/shape.js";
import { survey } from "../dsl/passes/survey.js";
import { checkFinite, checkFunction, checkOptions, reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { FRAME_OPTIONS, type FrameOptions, type ImageOptions, resolveFrame } from "../runtime/frame.js";
import { Elements } from "./elements.js";
import { fillsIn, flatLayers, layersOf } from "./layers.js";
import { documentOf } from "./markup.js";
import { isFlat, opener } from "./opening.js";
import { type Length, type Page, toPage } from "./page.js";
import type { Field } from "./points.js";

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

/** A float as a function of the page's pixels. It is given only the params that it reads. */
function compiled(value: Float, { width, height }: Page, frame: ImageOptions): Field {
  const prepared = prepareRaw("toSVG", value, "position");
  const params = Object.entries(frame.params ?? {}).filter(([name]) => prepared.needs.params.has(name));
  const probe = new Probe(prepared, "position", 2, { ...frame, params: Object.fromEntries(params) });
  const unit = Math.min(width, height) / 2;
  return (coordinates) => {
    const [points, values] = [new Float32Array(coordinates.length), new Float32Array(coordinates.length / 2)];
    for (let at = 0; at < points.length; at += 2) {
      points[at] = (coordinates[at] - width / 2) / unit;
      points[at + 1] = (height / 2 - coordinates[at + 1]) / unit;
    }
    probe.run(points, values);
    return values;
  };
}

function checkLevels(levels: unknown): number[] {
  if (!Array.isArray(levels) || levels.length === 0 || levels.length > LIMITS.levels)
    reject("toSVG: levels", `an array of 1 to ${LIMITS.levels} numbers`, levels);
  return [...new Set(Array.from(levels, (level, at) => checkFinite(`toSVG: levels[${at}]`, level)))];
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
    colour = "black",
    onProgress = () => {},
    time,
    mouse,
    params,
    textures,
  } = checkOptions("toSVG", options, OPTIONS);
  checkFunction("toSVG: onProgress", onProgress);
  if (!levels && options.lineWidth !== undefined)
    throw new TypeError("toSVG: lineWidth is for levels. Give a stroke its width in shape.stroke(colour, width).");
  if (!levels && !isShape(source) && options.colour !== undefined)
    throw new TypeError("toSVG: colour is for a bare shape, or for levels. A picture has its own colours.");
  const page = toPage(options);
  const frame = { width: Math.round(page.width), height: Math.round(page.height), time, mouse, params, textures };
  const ink = asColour("toSVG: colour", colour);
  const whole: Handle = levels
    ? vec4(ink.rgb, fieldOf("toSVG: with levels, the first argument", source))
    : wrap<Handle>(toColourNode("toSVG: the first argument", isShape(source) ? source.fill(ink) : source));
  resolveFrame("toSVG", survey([whole.node]), frame);
  const read = (value: Handle): readonly number[] => numbersAt("toSVG", value, frame, whole);
  let [traced, count] = [0, 0];
  const elements = new Elements(
    page,
    (field) => compiled(field, page, frame),
    () => onProgress(++traced / count),
  );
  if (!levels) {
    const layers = layersOf(whole.node, {
      opened: opener(),
      numbersOf: (node) => (node.kind === "constant" ? node.data : read(wrap(node))),
    });
    count = fillsIn(layers).length;
    return documentOf(page, elements.ofLayers(layers));
  }
  if (!isFlat(ink.node)) reject("toSVG: colour", "the same all over the page", colour);
  const lineWidth = checkFinite("toSVG: lineWidth", options.lineWidth ?? page.scale);
  if (lineWidth <= 0) reject("toSVG: lineWidth", "above 0", lineWidth);
  const value = compiled(fieldOf("toSVG", source), page, frame);
  const unit = Math.min(page.width, page.height) / 2;
  const fields = checkLevels(levels).map((level): [number, Field] => [
    level,
    (at) => value(at).map((each) => (each - Math.fround(level)) * unit),
  ]);
  count = fields.length;
  const [pen = { rgb: [0, 0, 0], opacity: 0, regions: [] }] = flatLayers(read(ink));
  return documentOf(page, elements.ofLevels(new Map(fields), pen, lineWidth / page.scale));
}
