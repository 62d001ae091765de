import * as culori from "culori/fn";

// Each of culori's colour spaces would bring the conversions out of sRGB and its interpolation too, so only the parsers
// and the conversions into sRGB are taken. Its parser of `color()` needs those spaces.

type Rgb = Omit<culori.Rgb, "mode">;

// biome-ignore format: a list of names
const PARSERS = [
  culori.parseHex, culori.parseNamed, culori.parseTransparent, culori.parseRgb, culori.parseRgbLegacy, culori.parseHsl,
  culori.parseHslLegacy, culori.parseHwb, culori.parseLab, culori.parseLch, culori.parseOklab, culori.parseOklch,
];

/** A colour in any notation but `color()`. */
function fromNotation(text: string): Rgb | undefined {
  for (const parser of PARSERS) culori.useParser(parser as (text: string) => culori.Color);
  const colour = culori.parse(text);
  if (colour?.mode === "hsl") return culori.convertHslToRgb(colour);
  if (colour?.mode === "hwb") return culori.convertHwbToRgb(colour);
  if (colour?.mode === "lab") return culori.convertLabToRgb(colour);
  if (colour?.mode === "lch") return culori.convertLabToRgb(culori.convertLchToLab(colour));
  if (colour?.mode === "oklab") return culori.convertOklabToRgb(colour);
  if (colour?.mode === "oklch") return culori.convertOklabToRgb(culori.convertLchToLab(colour));
  return colour?.mode === "rgb" ? colour : undefined;
}

/** The spaces of `color()`. */
const SPACES = new Map<string, (colour: Rgb) => Rgb>([
  ["srgb", (colour) => colour],
  ["srgb-linear", culori.convertLrgbToRgb],
  ["display-p3", (colour) => culori.convertXyz65ToRgb(culori.convertP3ToXyz65(colour))],
  ["a98-rgb", (colour) => culori.convertXyz65ToRgb(culori.convertA98ToXyz65(colour))],
  ["prophoto-rgb", (colour) => culori.convertXyz50ToRgb(culori.convertProphotoToXyz50(colour))],
  ["rec2020", (colour) => culori.convertXyz65ToRgb(culori.convertRec2020ToXyz65(colour))],
  ["xyz", ({ r, g, b }) => culori.convertXyz65ToRgb({ x: r, y: g, z: b })],
  ["xyz-d65", ({ r, g, b }) => culori.convertXyz65ToRgb({ x: r, y: g, z: b })],
  ["xyz-d50", ({ r, g, b }) => culori.convertXyz50ToRgb({ x: r, y: g, z: b })],
]);

/** A number, a percentage or `none`. As in CSS, `1-2` is two of them and `12` is one. */
const CHANNEL = /\s*(none(?![\w-])|[+-]?(?:\d*\.\d+|\d+(?!\.\d))(?:e[+-]?\d+)?(?:%|(?!\w)))/.source;
const IN_SPACE = new RegExp(`^color\\(\\s*([\\w-]+)(?![\\w-])${CHANNEL.repeat(3)}(?:\\s*/${CHANNEL})?\\s*\\)?$`);

const numberOf = (channel = "1"): number => (Number.parseFloat(channel) || 0) / (channel.endsWith("%") ? 100 : 1);

function parse(text: string): Rgb | undefined {
  const [, space, r, g, b, alpha] = IN_SPACE.exec(text) ?? [];
  const inSpace = SPACES.get(space)?.({ r: numberOf(r), g: numberOf(g), b: numberOf(b) });
  // In the other notations too, culori leaves a colour opaque if its alpha is `none`.
  if (inSpace) return { ...inSpace, alpha: alpha === "none" ? 1 : numberOf(alpha) };
  // The library takes hex with no #, which would make a colour of "100" or "face", and throws on an unknown unit.
  try {
    return /^[\da-f]+$/.test(text) ? undefined : fromNotation(text);
  } catch {
    return undefined;
  }
}

/** The sRGB channels and alpha of a CSS colour, clipped to 0..1 as on a canvas. Nothing if the text is no colour. */
export function parseCSSColour(text: string): number[] | undefined {
  const colour = parse(text.trim().toLowerCase());
  if (!colour) return undefined;
  const { r = 0, g = 0, b = 0, alpha = 1 } = colour;
  return [r, g, b, alpha].map((channel) => Math.min(Math.max(channel, 0), 1));
}
