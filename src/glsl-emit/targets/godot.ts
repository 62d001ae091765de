import { bitsOf } from "../../dsl/semantics/finite.js";
import { ES_300 } from "../dialects.js";
import { GLSL } from "../glsl.js";
import { block } from "../lines.js";
import { floatText } from "../numbers.js";
import { type Language, Printer } from "../printer.js";
import { constant } from "../syntax.js";
import { isColour, sliderEnds, type Uniform } from "../uniform.js";
import { flippedY, leadUp, paragraphs, type Target, tinted, unsupported } from "./target.js";

function declare(uniform: Uniform): string {
  const { name, type, default: initial, step } = uniform;
  if (type === "sampler2D" || type === "int") return `uniform ${type} ${name};`;
  const ends = sliderEnds(uniform)?.concat(step ?? []);
  const range = ends ? ` : hint_range(${ends.map((end) => floatText(Math.fround(end))).join(", ")})` : "";
  const hint = isColour(uniform) ? " : source_color" : range;
  const values = [initial].flat().map((value) => Math.fround(Number(value)));
  return `uniform ${type} ${name}${hint} = ${new Printer(GLSL).code(constant(type, values))};`;
}

/** Godot writes a literal out again with 14 decimals, so the tiny ones go in as their bits. */
const LANGUAGE: Language = {
  ...GLSL,
  float: (value) =>
    value > 0 && value < 1e-6 ? `intBitsToFloat(${bitsOf(value)} /* ${floatText(value)} */)` : floatText(value),
};

/** A Godot 4 `canvas_item` shader. Nothing tells it its node's size, so it measures how fast the uv changes. */
export const godot: Target = {
  dialect: { ...ES_300, language: LANGUAGE },
  point: "uv",
  inputs: {
    uv: flippedY("UV"),
    resolution: "max(1.0 / max(sqrt(dFdx(UV) * dFdx(UV) + dFdy(UV) * dFdy(UV)), 3.1e-5), 1.0)",
    time: "TIME",
  },
  suffix: "_",
  alpha: "straight",
  carries: ["blend"],
  hasProperties: true,
  extension: "gdshader",
  sampler: (_, __, isMain) => ({ isTopFirst: true, ...(isMain && { name: "TEXTURE", isLocal: true }) }),
  write(parts) {
    const { blend } = parts.state;
    const isStraight = parts.alpha === "straight";
    if (blend === "screen") throw unsupported("godot", "the blend mode screen", 'Use "unity" or "cocos-creator".');
    const mode = { alpha: isStraight ? "mix" : "premul_alpha", add: "add", multiply: "mul", none: "disabled" }[blend];
    // Godot's multiply ignores alpha, and its add always applies it.
    const fix = {
      multiply: ["COLOR = vec4(COLOR.rgb + 1.0 - COLOR.a, 1.0);"],
      add: isStraight ? [] : ["COLOR.rgb /= max(COLOR.a, 1e-6);"],
    }[blend as string];
    return paragraphs(
      `shader_type canvas_item;\nrender_mode blend_${mode};`,
      [...parts.uniforms.map(declare), "varying vec4 v_tint;"].join("\n"),
      ...parts.definitions,
      // In the fragment function, COLOR already has the texture multiplied in.
      block("void vertex()", ["v_tint = COLOR;"]),
      block("void fragment()", [...leadUp(parts), `COLOR = ${tinted(parts, "v_tint")};`, ...(fix ?? [])]),
    );
  },
};
