import { evaluate, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { onOneDriver } from "../support/gpu.js";

// biome-ignore format: a list of samples
const COLOURS = [
  "gold", " RebeccaPurple ", "transparent", "#123", "#1238", "#A1B2C3", "#a1b2c380",
  "rgb(10, 20, 30)", "rgba(10, 20, 30, 0.5)", "rgb(10% 20% 30% / 40%)", "rgb(300 -5 none)", "RGB(1 2 3)",
  "hsl(200, 60%, 40%)", "hsl(0.3turn 60% 40% / 0.2)", "hsl(-2rad 60 40)", "hwb(100 20% 30%)", "hwb(100 70% 70%)",
  "lab(50 40 -30)", "lab(60% -20% 30%)", "lch(70 45 120deg)", "oklab(0.6 0.1 -0.1)", "oklch(0.7 0.12 250)",
  "oklch(70% 30% 40 / 50%)", "oklch(0.7 0.4 140)", "oklch(0.5 none none)",
  "color(srgb 0.2 0.4 0.6)", "color(srgb-linear 0.2 0.4 0.6)", "color(display-p3 0.3 0.6 0.4)", "color(display-p3 1 0 0)",
  "color(a98-rgb 0.4 0.5 0.6)", "color(prophoto-rgb 0.4 0.5 0.6)", "color(rec2020 0.4 0.5 0.6)",
  "color( srgb 20% none .6/50% )", "color(srgb 5e-1+.2-1)",
  "color(xyz 0.2 0.3 0.4)", "color(xyz-d50 0.2 0.3 0.4)", "color(xyz-d65 0.2 0.3 0.4 / 0.5)",
];

onOneDriver("CSS colours", (gpu) => {
  it.each(COLOURS)("%s is what the browser makes of it", async (colour) => {
    const computed = await gpu.page.evaluate((given) => {
      document.body.style.color = "";
      document.body.style.color = `color(from ${given} srgb r g b / alpha)`;
      return getComputedStyle(document.body).color;
    }, colour);
    const [r, g, b, alpha = 1] = computed.match(/-?\d[\d.e-]*/g).map((text) => Math.min(Math.max(Number(text), 0), 1));
    expect(evaluate(vec4(colour))).toEqual([r, g, b, alpha].map((channel) => expect.closeTo(channel, 2.3)));
  });
});

it.each([
  "",
  "100",
  "face",
  "glod",
  "#12",
  "rgb(1 2)",
  "oklch(",
  "rgb(10px 2 3)",
  "color(nothing 1 1 1)",
  "color(srgb 12 3)",
  "color(srgb 1 1 1 1)",
  "color(srgb 1deg 1 1)",
  "currentcolor",
  "constructor",
])("%j is no colour", (text) => {
  expect(() => vec4(text)).toThrow(/a CSS colour, such as "gold"/);
});
