import { circleRows, type SceneName } from "./scenes.js";

// The same algorithms as the scenes, hash included. The benchmark checks that they draw the same pictures.

const HASH = `
uint stir(uint h, uint key) {
  h = h * (h + h + 1u) + key;
  return (h & 4095u) << 12u | h >> 12u & 4095u;
}
uint seeded(uint seed) { return stir(stir(0x6a09e6u, seed), 0xbb67aeu); }
float hash(vec2 cell, uint state) {
  uvec2 keys = uvec2(ivec2(cell));
  return float(int(stir(stir(stir(stir(stir(state, keys.x), keys.y), 0x3c6ef3u), 0xa54ff5u), 0x510e52u))) / 16777216.0;
}`;

const shader = (definitions: string, body: string): string => `#version 300 es
precision highp float;
precision highp int;
uniform vec2 u_resolution;
uniform float u_time;
out vec4 fragColor;
${definitions}
void main() {
  float side = min(u_resolution.x, u_resolution.y);
  vec2 p = (2.0 * gl_FragCoord.xy - u_resolution) / side;
  ${body}
  fragColor = vec4(mix(vec3(17, 34, 51) / 255.0, vec3(255, 215, 0) / 255.0, cover), 1.0);
}`;

const TURN = "float c = cos(u_time), s = sin(u_time);\n  p = mat2(c, -s, s, c) * p;";
const COVER = "float cover = clamp(0.5 - d * side * 0.5, 0.0, 1.0);";

export const HAND_GLSL: Record<SceneName, string> = {
  face: shader(
    "",
    `${TURN}
  float d = max(length(p) - 0.8, 0.15 - length(vec2(abs(p.x), p.y) - vec2(0.3, 0.25)));
  ${COVER}`,
  ),
  boxes: shader(
    HASH,
    `${TURN}
  vec2 cell = clamp(floor(p / 0.3 + 2.5), 0.0, 4.0);
  vec2 q = abs(p - (cell - 2.0) * 0.3) - (hash(cell, seeded(0u)) * 0.075 + 0.02);
  float d = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - 0.03;
  ${COVER}`,
  ),
  clouds: shader(
    `${HASH}
float corner(vec2 cell, vec2 offset, uint state) {
  float t = hash(cell, state) * 4.0 - 2.0;
  vec2 phases = vec2(abs(t) - 1.0, t);
  float falloff = max(0.5 - dot(offset, offset), 0.0);
  falloff *= falloff;
  return falloff * falloff * dot(phases * (2.0 - abs(phases)), offset);
}
float simplex(vec2 p, uint state) {
  const float SKEW = 0.36602540, UNSKEW = 0.21132487;
  vec2 skewed = p + (p.x + p.y) * SKEW, cell = floor(skewed), within = skewed - cell;
  vec2 local = within - (within.x + within.y) * UNSKEW;
  float right = step(local.y, local.x);
  vec2 middle = vec2(right, 1.0 - right);
  return 0.5 + 46.7 * (corner(cell, local, state) + corner(cell + middle, local - middle + UNSKEW, state)
    + corner(cell + 1.0, local + (2.0 * UNSKEW - 1.0), state));
}`,
    `float cover = 0.0, frequency = 1.0;
  for (int octave = 0; octave < 5; octave++) {
    vec2 at = p * 2.0 * frequency + fract(vec2(0.618, 0.414) * float(octave));
    cover += simplex(at, seeded(uint(octave * 1009))) * (16.0 / 31.0) / frequency;
    frequency *= 2.0;
  }`,
  ),
  circles: shader(
    `const vec3 rows[200] = vec3[](${circleRows(200).map((row) => `vec3(${row})`)});`,
    `float d = 1e9;
  for (int i = 0; i < 200; i++) {
    vec3 row = rows[i];
    float next = length(p - row.xy) - row.z;
    float overlap = max(0.05 - abs(d - next), 0.0);
    d = min(d, next) - overlap * overlap * 5.0;
  }
  ${COVER}`,
  ),
};
