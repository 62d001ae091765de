import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "isoshade";
import { parse } from "yaml";

// What each host that cannot run here does around a shader, by its documentation. A wrapper takes the export and the
// scene (size, time, tint and textures), and gives WebGL shaders and their inputs.

export const HAS_COMPILERS = ["glslangValidator", "spirv-cross"].every((tool) => !spawnSync(tool, ["--help"]).error);

const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];
const UV_UP = CORNERS.map((corner) => corner.map((part) => part / 2 + 0.5));
const UV_DOWN = UV_UP.map(([u, v]) => [u, 1 - v]);
const STRAIGHT = ["SRC_ALPHA", "ONE_MINUS_SRC_ALPHA", "ONE", "ONE_MINUS_SRC_ALPHA"];
const PREMULTIPLIED = ["ONE", ...STRAIGHT.slice(1)];
const ES_300 = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
const COVERING = "#version 300 es\nin vec4 corner; void main() { gl_Position = corner; }";

export const stored = (image, how = {}) => ({ ...image, data: [...image.data], ...how });
const sizeOf = ({ width, height }) => [width, height];
const glFactor = (word) => word.replace(/\B[A-Z]/g, "_$&").toUpperCase();

/** Compiles one stage with glslang, and has SPIRV-Cross write it as GLSL ES 3.00. */
function throughSpirv(source, stage, flags) {
  const folder = mkdtempSync(join(tmpdir(), "isoshade-"));
  const run = (tool, ...args) => execFileSync(tool, args, { cwd: folder, encoding: "utf8" });
  try {
    writeFileSync(join(folder, "source"), source);
    run("glslangValidator", ...flags, "--aml", "--amb", "-S", stage, "-o", "binary", "source");
    const [direction, names] = [stage === "vert" ? "out" : "in", ["0", "1", "2", "3"]];
    const renames = names.flatMap((at) => ["--rename-interface-variable", direction, at, `passed${at}`]);
    const options = ["--es", "--version", "300", "--glsl-emit-ubo-as-plain-uniforms", "--remove-unused-variables"];
    return run("spirv-cross", "binary", ...options, ...renames);
  } catch (error) {
    throw new Error(`${error.stdout}${error.stderr}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// WebGL has no layered targets, so in stereo an attribute names the eye, and the second eye sees a mirror image.
const UNITY_CG = `float4 _Time;
static float unity_StereoEyeIndex = 0;
#ifdef STEREO_INSTANCING_ON
#define UNITY_VERTEX_INPUT_INSTANCE_ID float instance : TEXCOORD7;
#define UNITY_SETUP_INSTANCE_ID(v) unity_StereoEyeIndex = v.instance
#define UNITY_VERTEX_OUTPUT_STEREO float eye : TEXCOORD7;
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(v) v.eye = unity_StereoEyeIndex
#else
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_SETUP_INSTANCE_ID(v)
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(v)
#endif
float4 UnityObjectToClipPos(float4 p) { return float4(p.x * (1 - 2 * unity_StereoEyeIndex), p.yzw); }
float GammaToLinearSpaceExact(float x) { return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4); }
float LinearToGammaSpaceExact(float x) { return x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1.0 / 2.4) - 0.055; }`;

/** The defaults of a Unity shader's numbers, colours and vectors. */
export const unityProperties = (text) =>
  Object.fromEntries(
    [...text.matchAll(/(\w+) \(".*\) = \(?([-\d., ]+)\)?$/gm)].map(([, name, numbers]) => [
      name,
      JSON.parse(`[${numbers}]`),
    ]),
  );

/** The parts of a Cocos Creator effect by name. Its YAML has the empty name. */
const effectSections = (text) =>
  Object.fromEntries([...text.matchAll(/^CC\w+ ?(\S*) %\{\n(.*?)^\}%/gms)].map(([, name, body]) => [name, body]));

export const WRAPPERS = {
  shadertoy: (text, { time, textures, ...size }) => ({
    vertex: COVERING,
    fragment: `${ES_300}uniform vec3 iResolution; uniform float iTime; uniform vec4 iMouse;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
${text}
out vec4 outColor;
void main() { mainImage(outColor, gl_FragCoord.xy); }`,
    attributes: { corner: CORNERS },
    uniforms: {
      iResolution: [...sizeOf(size), 1],
      iTime: time,
      ...Object.fromEntries(
        [...text.matchAll(/^\/\/ (\w+): (\w+)$/gm)].map(([, channel, name]) => [
          channel,
          textures[name] && stored(textures[name]),
        ]),
      ),
    },
    blend: PREMULTIPLIED,
  }),

  glsl410: (text, { time, tint, textures, ...size }) => ({
    vertex: throughSpirv(compile(0, { target: "glsl410" }).vertex, "vert", ["-G"]),
    fragment: throughSpirv(text, "frag", ["-G"]),
    attributes: { position: CORNERS, texcoord: UV_DOWN },
    uniforms: {
      u_resolution: sizeOf(size),
      u_time: time,
      globalColor: tint,
      tex0: stored(textures.main, { isTopFirst: true }),
      u_photo: stored(textures.photo, { isTopFirst: true }),
      u_data: stored(textures.data ?? textures.photo, { isTopFirst: true }),
    },
    blend: STRAIGHT,
  }),

  cocos2dx(text, { time, tint, textures, ...size }) {
    const prefix =
      "precision mediump float;\nuniform mat4 CC_PMatrix;\nuniform vec4 CC_Time;\nuniform sampler2D CC_Texture0;\n";
    const how = { isTopFirst: true, isPremultiplied: true };
    return {
      vertex: prefix + compile(0, { target: "cocos2dx" }).vertex,
      fragment: prefix + text,
      attributes: {
        a_position: CORNERS,
        a_texCoord: UV_DOWN,
        a_color: Array(4).fill(tint.map((part, at) => (at < 3 ? part * tint[3] : part))),
      },
      uniforms: {
        u_resolution: sizeOf(size),
        CC_Time: [time / 10, time, time * 2, time * 4],
        CC_Texture0: stored(textures.main, how),
        u_photo: stored(textures.photo, how),
        u_data: stored(textures.data ?? textures.photo, how),
        u_mainResolution: sizeOf(textures.main),
        u_photoResolution: sizeOf(textures.photo),
      },
      blend: PREMULTIPLIED,
    };
  },

  "cocos-creator"(text, { time, tint, textures, ...size }) {
    const sections = effectSections(text);
    const [{ vert, frag, properties = {}, blendState }] = parse(sections[""]).techniques[0].passes;
    // For WebGL1 the editor makes a block's members plain uniforms.
    const program = (entry, inputs, result) =>
      `#define USE_LOCAL 0\n${sections[entry.split(":")[0]]
        .replace(/\btexture\((?=\w+,)/g, "texture2D(")
        .replace(/#include <builtin\/uniforms\/cc-global>/, "uniform vec4 cc_time; uniform mat4 cc_matViewProj;")
        .replace(/#include.*|#pragma builtin.*|layout\(set.*?\)/g, "")
        .replace(/uniform Params \{(.*?)\};/s, (_, members) => members.replace(/\w+ \w+;/g, "uniform $&"))
        .replace(/^ *in /gm, `${inputs} `)
        .replace(/^ *out /gm, "varying ")}\nvoid main() { ${result} = ${entry.split(":")[1]}(); }`;
    const [target] = blendState.targets;
    return {
      vertex: program(vert, "attribute", "gl_Position"),
      fragment: program(frag, "varying", "gl_FragColor"),
      attributes: { a_position: CORNERS, a_texCoord: UV_DOWN, a_color: Array(4).fill(tint) },
      uniforms: {
        ...Object.fromEntries(Object.entries(properties).map(([name, { value }]) => [name, value])),
        u_resolution: sizeOf(size),
        cc_time: [time, 0, 0, 0],
        cc_spriteTexture: stored(textures.main, { isTopFirst: true }),
        u_photo: stored(textures.photo, { isTopFirst: true }),
        u_data: stored(textures.data ?? textures.photo, { isTopFirst: true }),
        u_mainResolution: sizeOf(textures.main),
        u_photoResolution: sizeOf(textures.photo),
      },
      blend: ["Src", "Dst", "SrcAlpha", "DstAlpha"].map((key) => target[`blend${key}`].toUpperCase()),
    };
  },

  godot(text, { time, tint, textures }) {
    const code = text
      .replace(/^(shader_type|render_mode) .*/gm, "")
      .replace(/^uniform (\w+ \w+)( : [^=]*)? = /gm, "const $1 = ")
      .replace(/^varying /gm, "")
      .replace(/\b\d[\d.]*e-\d+/g, (digits) => Number(digits).toFixed(14));
    // Godot before 4.4 misreads a chain of conditionals that has no brackets.
    if (/\?[^?();]*:[^?(),;]*\?/.test(code.replace(/\([^()?]*\)/g, "")))
      throw new Error("Godot would refuse a chained conditional.");
    const blends = {
      mix: STRAIGHT,
      premul_alpha: PREMULTIPLIED,
      add: ["SRC_ALPHA", "ONE", "SRC_ALPHA", "ONE"],
      mul: ["DST_COLOR", "ZERO", "DST_ALPHA", "ZERO"],
      disabled: ["ONE", "ZERO", "ONE", "ZERO"],
    };
    return {
      vertex:
        "#version 300 es\nin vec4 corner; in vec2 uv; out vec2 UV; void main() { UV = uv; gl_Position = corner; }",
      fragment: `${ES_300}const float PI = 3.14159, TAU = 6.28318, E = 2.71828;
in vec2 UV; out vec4 COLOR; uniform float TIME; uniform vec4 MODULATE; uniform sampler2D TEXTURE;
${code}
void main() { COLOR = MODULATE; vertex(); COLOR *= texture(TEXTURE, UV); fragment(); }`,
      attributes: { corner: CORNERS, uv: UV_DOWN },
      uniforms: {
        TIME: time,
        MODULATE: tint,
        TEXTURE: stored(textures.main, { isTopFirst: true }),
        u_photo: stored(textures.photo, { isTopFirst: true }),
        u_data: stored(textures.data ?? textures.photo, { isTopFirst: true }),
      },
      blend: blends[/^render_mode blend_(\w+);/m.exec(text)[1]],
    };
  },

  unity(text, { time, tint, textures, isLinear, eye, keywords = [], globals, ...size }) {
    // Unity builds a variant only for a keyword that the shader lists.
    const defined = [
      ...keywords.filter((keyword) => text.includes(`#pragma multi_compile_local _ ${keyword}\n`)),
      ...(isLinear ? [] : ["UNITY_COLORSPACE_GAMMA"]),
      ...(eye === undefined ? [] : ["STEREO_INSTANCING_ON"]),
    ];
    const library = defined.map((name) => `#define ${name}\n`).join("") + UNITY_CG;
    const code = /CGPROGRAM(.*)ENDCG/s
      .exec(text)[1]
      .replace('#include "UnityCG.cginc"', library)
      .replace(/#pragma.*/g, "");
    const stage = (name) => throughSpirv(code, name, ["-D", "-V", "-e", name]);
    const factors = /Blend (.*)/.exec(text)[1].replace("Off", "One Zero, One Zero");
    return {
      // The stages declare the same block of uniforms, which WebGL wants named apart.
      vertex: stage("vert").replace(/\b(_Global|_\d+)\b/g, "vertex$1"),
      fragment: stage("frag"),
      attributes: { vertex: CORNERS, uv: UV_UP, colour: Array(4).fill(tint), instance: Array(4).fill([eye]) },
      uniforms: {
        ...unityProperties(text),
        ...globals,
        u_resolution: sizeOf(size),
        _Time: [time / 20, time, time * 2, time * 3],
        _MainTex: stored(textures.main),
        _MainTex_TexelSize: [0, 0, ...sizeOf(textures.main)],
        u_photo: stored(textures.photo),
        u_data: stored(textures.data ?? textures.photo),
        u_photo_TexelSize: [0, 0, ...sizeOf(textures.photo)],
      },
      blend: factors.split(/,? /).map(glFactor),
    };
  },
};

const NEEDS_COMPILERS = ["glsl410", "unity"];

/** CI has the two compilers. Elsewhere the hosts that need them are tested if they are installed. */
export const WRAPPED = Object.keys(WRAPPERS).filter(
  (target) => HAS_COMPILERS || process.env.CI || !NEEDS_COMPILERS.includes(target),
);
