import { checkFinite, checkWhole, reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";

/** A number of pixels, or a length on paper, such as `"210mm"`. */
export type Length = number | `${number}${"mm" | "cm" | "in"}`;

/** Where a drawing goes. Tracing works in its pixels, from the top left, and paper has 96 to the inch, as in CSS. */
export interface Page {
  readonly width: number;
  readonly height: number;
  /** The file's unit. */
  readonly unit: "" | "mm";
  /** How many of those a pixel is. */
  readonly scale: number;
  /** In pixels. */
  readonly tolerance: number;
}

const MILLIMETRES = { mm: 1, cm: 10, in: 25.4 };
const PIXEL_IN_MILLIMETRES = 25.4 / 96;

/** The usual tolerance, in pixels. A page that is smaller than the usual one gets its share of that. */
const [TOLERANCE, USUAL_SIDE] = [0.1, 512];

/** The least tolerance, as a share of the longer side. Below it, a float's rounding would be traced too. */
const FINEST = 3e-6;

function toPixels(subject: string, length: unknown): number {
  if (typeof length !== "string") return checkWhole(subject, length, 1, LIMITS.side);
  const [, number, unit] = /^\s*(\d*\.?\d+)\s*(mm|cm|in)\s*$/i.exec(length) ?? [];
  const pixels = (Number(number) * MILLIMETRES[unit?.toLowerCase() as "mm"]) / PIXEL_IN_MILLIMETRES;
  return pixels >= 1 && pixels <= LIMITS.side
    ? pixels
    : reject(subject, 'a number of pixels, or a length in mm, cm or in from "0.3mm" to "8600mm"', length);
}

export function toPage(given: { width?: Length; height?: Length; tolerance?: number }): Page {
  const { width: across = given.height ?? USUAL_SIDE, height: down = across } = given;
  const [width, height] = [toPixels("toSVG: width", across), toPixels("toSVG: height", down)];
  if (typeof across !== typeof down)
    reject("toSVG: height", "in pixels if the width is, and a length if that is", down);
  const [unit, scale] = typeof across === "string" ? (["mm", PIXEL_IN_MILLIMETRES] as const) : (["", 1] as const);
  const least = Number((Math.max(width, height) * FINEST * scale).toPrecision(2));
  const usual = Math.max(TOLERANCE * Math.min(Math.min(width, height) / USUAL_SIDE, 1) * scale, least);
  const tolerance = checkFinite("toSVG: tolerance", given.tolerance ?? usual);
  if (tolerance < least) reject("toSVG: at this size, tolerance", `at least ${least}`, tolerance);
  return { width, height, unit, scale, tolerance: tolerance / scale };
}

/** How far a point is outside the page, along the further axis. */
export const pastPage = ({ width, height }: Page, x: number, y: number): number =>
  Math.max(-x, x - width, -y, y - height);
