import { existsSync, realpathSync } from "node:fs";
import { InvalidArgumentError } from "@commander-js/extra-typings";
import type { ParamValue } from "../index.js";
import { parseLevels } from "../vector/levels.js";
import { anyOf, EXTENSIONS, extensionOf } from "./kinds.js";

export type Pairs = readonly (readonly [name: string, value: string])[];

function refuse(advice: string): never {
  throw new InvalidArgumentError(advice);
}

const isNumber = (text: string): boolean => text.trim() !== "" && Number.isFinite(Number(text));

/** In pixels, unless it has a unit. */
export interface Size {
  readonly width: number;
  readonly height: number;
  readonly unit?: "mm" | "cm" | "in";
}

export function parseSize(text: string): Size {
  const [, width, height = width, unit] =
    /^(\d+)(?:[x×](\d+))?$/i.exec(text) ??
    /^(\d*\.?\d+)(?:[x×](\d*\.?\d+))?(mm|cm|in)$/.exec(text.toLowerCase().replace(/(mm|cm|in)(?=[x×].*\1$)/, "")) ??
    refuse("Write it as WIDTHxHEIGHT, such as 800x600, or 210x297mm for an SVG.");
  return { width: Number(width), height: Number(height), unit: unit as Size["unit"] };
}

export function parseLevelList(text: string): number[] {
  try {
    return parseLevels(text);
  } catch (error) {
    return refuse((error as Error).message);
  }
}

export const parseSeconds = (text: string): number =>
  isNumber(text) ? Number(text) : refuse("Write it in seconds, such as 1.5.");

export const parsePositive = (text: string): number =>
  isNumber(text) && Number(text) > 0 ? Number(text) : refuse("Write a number above 0.");

/** The value of `--distance` is optional, so it takes a file's name that follows it. */
export const parseSpread = (text: string): number =>
  /\.[cm]?[jt]sx?$/i.test(text)
    ? refuse(`Put the file first: isoshade render ${text} --distance`)
    : parsePositive(text);

export const parseDepth = (text: string): 8 | 16 =>
  text === "8" ? 8 : text === "16" ? 16 : refuse("Write 8 or 16, the bits in a channel.");

export const wholeFrom =
  (least: number, most: number) =>
  (text: string): number =>
    /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most
      ? Number(text)
      : refuse(`Write a whole number from ${least} to ${most}.`);

/** The files that a picture can be made from, or into. */
const SOURCE_OR_IMAGE = /\.([cm]?[jt]sx?|json|a?png|gif|svg|jpe?g)$/i;

/** Refuses an output that could be one of the user's sources or images, or is a link to one. */
export const parseOutput = (path: string): string =>
  SOURCE_OR_IMAGE.test(path) || (existsSync(path) && SOURCE_OR_IMAGE.test(realpathSync(path)))
    ? refuse("That would overwrite a source file or an image. Choose another name.")
    : path;

export const parseImagePath = (path: string): string =>
  path !== "-" && extensionOf(path) ? path : refuse(`The name gives the format, so end it in ${anyOf(EXTENSIONS)}.`);

export function parsePair(text: string, earlier: Pairs = []): Pairs {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? refuse("Write it as name=value.");
  return [...earlier, [name, value]];
}

/** `true`, `false`, a number, numbers with commas between, or else a colour. */
function paramValue(text: string): ParamValue {
  if (text === "true" || text === "false") return text === "true";
  const parts = text.replace(/^\[(.*)\]$/, "$1").split(",");
  if (!parts.every(isNumber)) return text;
  return parts.length === 1 ? Number(parts[0]) : parts.map(Number);
}

export const paramsOf = (pairs: Pairs = []): Record<string, ParamValue> =>
  Object.fromEntries(pairs.map(([name, text]) => [name, paramValue(text)]));
