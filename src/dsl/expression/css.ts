import {
  converter,
  modeA98,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeProphoto,
  modeRec2020,
  modeRgb,
  modeXyz50,
  modeXyz65,
  type Rgb,
  useMode,
} from "culori/fn";

/** The colour spaces of CSS Color 4. */
// biome-ignore format: a list of names
const SPACES = [
  modeRgb, modeHsl, modeHwb, modeLab, modeLch, modeOklab, modeOklch,
  modeLrgb, modeP3, modeA98, modeProphoto, modeRec2020, modeXyz50, modeXyz65,
];

let toRgb: ((text: string) => Rgb | undefined) | undefined;

function parse(text: string): Rgb | undefined {
  if (!toRgb) {
    for (const space of SPACES) useMode(space as typeof modeRgb);
    toRgb = converter("rgb");
  }
  // The library takes hex with no #, which would make a colour of "100" or "face", and throws on an unknown unit.
  try {
    return /^[\da-f]+$/.test(text) ? undefined : toRgb(text);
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
