import {
  asColour,
  asFloat,
  asVec3,
  type ColourLike,
  type FloatLike,
  fn,
  type NoMore,
  refuseExtra,
  type Vec3,
  type Vec3Like,
  vec3,
} from "../../language/index.js";

const asRgb = (subject: string, colour: unknown): Vec3 => asColour(subject, colour).rgb;

const transform = (rows: readonly (readonly number[])[], v: Vec3): Vec3 =>
  vec3(rows.map((row, at) => v.dot(row).named("xyz"[at])));

const decode = /* @__PURE__ */ fn("srgbToLinear", ["vec3 c"], (c) =>
  c.mul(1 / 12.92).mix(
    c
      .max(0.04)
      .add(0.055)
      .mul(1 / 1.055)
      .pow(2.4),
    c.step(0.04045),
  ),
);

const encode = /* @__PURE__ */ fn("linearToSrgb", ["vec3 c"], (c) =>
  c.mul(12.92).mix(
    c
      .max(0.003)
      .pow(1 / 2.4)
      .mul(1.055)
      .sub(0.055),
    c.step(0.0031308),
  ),
);

/** Turns an sRGB colour, as pictures hold it, into linear light. */
export function srgbToLinear(colour: ColourLike, ...extra: NoMore): Vec3 {
  refuseExtra("srgbToLinear", extra);
  return decode(asRgb("srgbToLinear: the colour", colour));
}

/** Turns linear light into sRGB, as pictures hold it. */
export function linearToSrgb(light: Vec3Like, ...extra: NoMore): Vec3 {
  refuseExtra("linearToSrgb", extra);
  return encode(asVec3("linearToSrgb: the light", light));
}

const fromHsv = /* @__PURE__ */ fn("hsvToRgb", ["vec3 hsv"], (hsv) => {
  const pure = hsv.x
    .add([0, 2 / 3, 1 / 3])
    .fract()
    .mul(6)
    .sub(3)
    .abs()
    .sub(1)
    .clamp(0, 1)
    .named("pure");
  return vec3(1).mix(pure, hsv.y).mul(hsv.z);
});

const toHsv = /* @__PURE__ */ fn("rgbToHsv", ["vec3 c"], ({ r, g, b }) => {
  const value = r.max(g).max(b).named("value");
  const chroma = value.sub(r.min(g).min(b)).named("chroma");
  const sixths = value
    .equal(r)
    .select(g.sub(b), value.equal(g).select(b.sub(r).add(chroma.mul(2)), r.sub(g).add(chroma.mul(4))));
  return vec3(sixths.div(chroma.mul(6)).fract(), chroma.div(value), value);
});

/** The colour with this hue (in turns, from red), saturation and value. */
export function hsv(hue: FloatLike, saturation: FloatLike = 1, value: FloatLike = 1, ...extra: NoMore): Vec3 {
  refuseExtra("hsv", extra);
  return fromHsv([asFloat("hsv: hue", hue), asFloat("hsv: saturation", saturation), asFloat("hsv: value", value)]);
}

/** The colour of a vec3 of hue (in turns, from red), saturation and value. */
export function hsvToRgb(colour: Vec3Like, ...extra: NoMore): Vec3 {
  refuseExtra("hsvToRgb", extra);
  return fromHsv(asVec3("hsvToRgb: the colour", colour));
}

/** A colour's hue (in turns, from red), saturation and value. */
export function rgbToHsv(colour: ColourLike, ...extra: NoMore): Vec3 {
  refuseExtra("rgbToHsv", extra);
  return toHsv(asRgb("rgbToHsv: the colour", colour));
}

// Björn Ottosson's matrices: linear sRGB to cone responses, their cube roots to Lab, and back.
const TO_CONES = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];
const TO_LAB = [
  [0.2104542553, 0.793617785, -0.0040720468],
  [1.9779984951, -2.428592205, 0.4505937099],
  [0.0259040371, 0.7827717662, -0.808675766],
];
const FROM_LAB = [
  [1, 0.3963377774, 0.2158037573],
  [1, -0.1055613458, -0.0638541728],
  [1, -0.0894841775, -1.291485548],
];
const FROM_CONES = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

const toOklab = /* @__PURE__ */ fn("rgbToOklab", ["vec3 c"], (c) => {
  const cones = transform(TO_CONES, decode(c)).named("cones");
  return transform(
    TO_LAB,
    cones
      .abs()
      .pow(1 / 3)
      .mul(cones.sign())
      .named("roots"),
  );
});

const fromOklab = /* @__PURE__ */ fn("oklabToRgb", ["vec3 lab"], (lab) =>
  encode(transform(FROM_CONES, transform(FROM_LAB, lab).named("roots").pow(3).named("cones"))),
);

/** A colour in OKLab, where equal steps look equal: lightness, green to red, and blue to yellow. */
export function rgbToOklab(colour: ColourLike, ...extra: NoMore): Vec3 {
  refuseExtra("rgbToOklab", extra);
  return toOklab(asRgb("rgbToOklab: the colour", colour));
}

/** The sRGB colour of an OKLab value. Outside the gamut, channels leave 0..1. */
export function oklabToRgb(lab: Vec3Like, ...extra: NoMore): Vec3 {
  refuseExtra("oklabToRgb", extra);
  return fromOklab(asVec3("oklabToRgb: the colour", lab));
}

/** The colour with this OKLab lightness (0..1), chroma (about 0..0.3) and hue (in turns). */
export function oklch(lightness: FloatLike, chroma: FloatLike, hue: FloatLike, ...extra: NoMore): Vec3 {
  refuseExtra("oklch", extra);
  const [strength, angle] = [asFloat("oklch: chroma", chroma), asFloat("oklch: hue", hue).mul(2 * Math.PI)];
  return fromOklab([asFloat("oklch: lightness", lightness), strength.mul(angle.cos()), strength.mul(angle.sin())]);
}
