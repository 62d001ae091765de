import {
  type Color,
  convertA98ToXyz65,
  convertHslToRgb,
  convertHwbToRgb,
  convertLabToRgb,
  convertLchToLab,
  convertLrgbToRgb,
  convertOklabToRgb,
  convertP3ToXyz65,
  convertProphotoToXyz50,
  convertRec2020ToXyz65,
  convertXyz50ToRgb,
  convertXyz65ToRgb,
  getMode,
  interpolatorLinear,
  type Mode,
  modeRgb,
  parseHsl,
  parseHslLegacy,
  parseHwb,
  parseLab,
  parseLch,
  parseOklab,
  parseOklch,
  type Rgb,
  useMode,
} from "culori/fn";
import { once } from "../../collections.js";

/** How a colour space is read. culori's own definitions would also bring the way back, blending and printing. */
interface Space<M extends Mode> {
  /** A letter for each. */
  readonly channels: string;
  /** Its parsers, or its names in `color()`. */
  readonly parse: readonly unknown[];
  toRgb(colour: Extract<Color, { mode: M }>): Rgb;
}

/** The colour spaces of CSS Color 4, beside sRGB. */
const SPACES: { readonly [M in Mode]?: Space<M> } = {
  hsl: { channels: "hsl", parse: [parseHsl, parseHslLegacy], toRgb: convertHslToRgb },
  hwb: { channels: "hwb", parse: [parseHwb], toRgb: convertHwbToRgb },
  lab: { channels: "lab", parse: [parseLab], toRgb: convertLabToRgb },
  lch: { channels: "lch", parse: [parseLch], toRgb: (c) => convertLabToRgb(convertLchToLab(c)) },
  oklab: { channels: "lab", parse: [parseOklab], toRgb: convertOklabToRgb },
  oklch: { channels: "lch", parse: [parseOklch], toRgb: (c) => convertOklabToRgb(convertLchToLab(c)) },
  lrgb: { channels: "rgb", parse: ["srgb-linear"], toRgb: convertLrgbToRgb },
  p3: { channels: "rgb", parse: ["display-p3"], toRgb: (c) => convertXyz65ToRgb(convertP3ToXyz65(c)) },
  a98: { channels: "rgb", parse: ["a98-rgb"], toRgb: (c) => convertXyz65ToRgb(convertA98ToXyz65(c)) },
  prophoto: { channels: "rgb", parse: ["prophoto-rgb"], toRgb: (c) => convertXyz50ToRgb(convertProphotoToXyz50(c)) },
  rec2020: { channels: "rgb", parse: ["rec2020"], toRgb: (c) => convertXyz65ToRgb(convertRec2020ToXyz65(c)) },
  xyz50: { channels: "xyz", parse: ["xyz-d50"], toRgb: convertXyz50ToRgb },
  xyz65: { channels: "xyz", parse: ["xyz", "xyz-d65"], toRgb: convertXyz65ToRgb },
};

const rgbConverter = /* @__PURE__ */ once(() => {
  const convert = useMode(modeRgb);
  for (const [mode, { channels: letters, parse, toRgb }] of Object.entries(SPACES)) {
    // The registry is shared with an app that uses culori itself, whose whole definition must stay.
    if (getMode(mode as Mode)) continue;
    const channels = [...letters, "alpha"];
    // culori refuses a channel that has no interpolator.
    const interpolate = Object.fromEntries(channels.map((channel) => [channel, interpolatorLinear]));
    useMode({ mode, channels, interpolate, parse, toMode: { rgb: toRgb } } as never);
  }
  return convert;
});

function parse(text: string): Rgb | undefined {
  const toRgb = rgbConverter();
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
