// The marchers that an author would write for the scenes of solids.ts: one ray a pixel, a tetrahedron of samples for the
// normal, a soft shadow and five samples of occlusion, under simpler lighting than `raymarch` has.

export const EYE = [2.2, 1.9, 4] as const;
export const FOV = 0.6;
export const LIGHT = [-0.48, 0.8, 0.36] as const;

export type SolidName = "still life" | "twist";

const glsl = (scene: string): string => `#version 300 es
precision highp float;
uniform vec2 u_resolution;
uniform float u_time;
out vec4 fragColor;
float box(vec3 p, vec3 b, float r) {
  vec3 q = abs(p) - b + r;
  return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0) - r;
}
${scene}
void main() {
  vec2 uv = (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y * ${Math.tan(FOV / 2)};
  vec3 eye = vec3(${EYE}), light = vec3(${LIGHT});
  vec3 forward = normalize(-eye), right = normalize(cross(forward, vec3(0, 1, 0)));
  vec3 ray = normalize(forward + uv.x * right + uv.y * cross(right, forward));
  float t = 0.0;
  for (int i = 0; i < 128; i++) {
    float d = map(eye + t * ray) * PACE;
    if (d < 0.0002 * t || t > FAR) break;
    t += d;
  }
  fragColor = vec4(0);
  if (t > FAR) return;
  vec3 p = eye + t * ray;
  vec2 e = vec2(0.001, -0.001);
  vec3 n = normalize(e.xyy * map(p + e.xyy) + e.yyx * map(p + e.yyx) + e.yxy * map(p + e.yxy) + e.xxx * map(p + e.xxx));
  float sun = max(dot(n, light), 0.0), shadow = 1.0, s = 0.02;
  for (int i = 0; i < 64; i++) {
    if (sun == 0.0 || shadow < 0.01 || s > 4.0) break;
    float d = map(p + s * light);
    shadow = min(shadow, d / (0.15 * s));
    s += max(d * PACE, 0.01);
  }
  float open = 1.0;
  for (int i = 1; i <= 5; i++) {
    float h = 0.024 * float(i * i);
    open -= 0.2 * clamp(1.0 - map(p + h * n) / h, 0.0, 1.0);
  }
  sun *= smoothstep(0.0, 1.0, shadow);
  float gleam = pow(max(dot(n, normalize(light - ray)), 0.0), 60.0);
  fragColor = vec4(pow(paint(p) * (0.85 * sun + open * (0.2 + 0.12 * n.y)) + 0.3 * gleam * sun, vec3(0.4545)), 1);
}`;

export const HAND_MARCHED_GLSL: Record<SolidName, string> = {
  "still life": glsl(`const float PACE = 1.0, FAR = 40.0;
float ball(vec3 p) { return length(p - vec3(-0.5, 0.1 * sin(u_time), 0)) - 0.55; }
float block(vec3 p) { return box(p - vec3(0.35, -0.2, 0), vec3(0.4), 0.08); }
float ring(vec3 p) { p -= vec3(0, -0.48, 1); return length(vec2(length(p.xz) - 0.35, p.y)) - 0.12; }
float blob(float a, float b) { float h = max(0.3 - abs(a - b), 0.0); return min(a, b) - h * h / 1.2; }
float map(vec3 p) { return min(min(blob(ball(p), block(p)), ring(p)), p.y + 0.6); }
vec3 paint(vec3 p) {
  float a = ball(p), b = block(p), c = ring(p), both = blob(a, b);
  if (p.y + 0.6 < min(both, c)) return vec3(0.7);
  return c < both ? vec3(1, 0.7, 0) : mix(vec3(1, 0.12, 0.06), vec3(0, 0.2, 0.2), clamp(0.5 + (a - b) / 0.6, 0.0, 1.0));
}`),
  twist: glsl(`const float PACE = 0.5, FAR = 10.0;
float map(vec3 p) {
  float c = cos(2.5 * p.y), s = sin(2.5 * p.y);
  return box(vec3(c * p.x - s * p.z, p.y, s * p.x + c * p.z), vec3(0.55, 1.1, 0.25), 0.05);
}
vec3 paint(vec3 p) { return vec3(1, 0.12, 0.06); }`),
};

// Math.hypot is several times slower.
const length = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);

const clamp = (x: number): number => Math.min(Math.max(x, 0), 1);

function box(x: number, y: number, z: number, hx: number, hy: number, hz: number, r: number): number {
  const qx = Math.abs(x) - hx + r;
  const qy = Math.abs(y) - hy + r;
  const qz = Math.abs(z) - hz + r;
  return length(Math.max(qx, 0), Math.max(qy, 0), Math.max(qz, 0)) + Math.min(Math.max(qx, qy, qz), 0) - r;
}

interface Scene {
  readonly pace: number;
  readonly far: number;
  map(x: number, y: number, z: number): number;
  paint(x: number, y: number, z: number, out: Float64Array): void;
}

function setTo(out: Float64Array, r: number, g: number, b: number): void {
  out[0] = r;
  out[1] = g;
  out[2] = b;
}

function stillLife(time: number): Scene {
  const bob = 0.1 * Math.sin(time);
  const ball = (x: number, y: number, z: number): number => length(x + 0.5, y - bob, z) - 0.55;
  const block = (x: number, y: number, z: number): number => box(x - 0.35, y + 0.2, z, 0.4, 0.4, 0.4, 0.08);
  const ring = (x: number, y: number, z: number): number => length(length(x, 0, z - 1) - 0.35, y + 0.48, 0) - 0.12;
  const blob = (a: number, b: number): number => Math.min(a, b) - Math.max(0.3 - Math.abs(a - b), 0) ** 2 / 1.2;
  return {
    pace: 1,
    far: 40,
    map: (x, y, z) => Math.min(blob(ball(x, y, z), block(x, y, z)), ring(x, y, z), y + 0.6),
    paint(x, y, z, out) {
      const a = ball(x, y, z);
      const b = block(x, y, z);
      const c = ring(x, y, z);
      const share = clamp(0.5 + (a - b) / 0.6);
      if (y + 0.6 < Math.min(blob(a, b), c)) setTo(out, 0.7, 0.7, 0.7);
      else if (c < blob(a, b)) setTo(out, 1, 0.7, 0);
      else setTo(out, 1 - share, 0.12 + 0.08 * share, 0.06 + 0.14 * share);
    },
  };
}

const twist = (): Scene => ({
  pace: 0.5,
  far: 10,
  map(x, y, z) {
    const c = Math.cos(2.5 * y);
    const s = Math.sin(2.5 * y);
    return box(c * x - s * z, y, s * x + c * z, 0.55, 1.1, 0.25, 0.05);
  },
  paint: (_x, _y, _z, out) => setTo(out, 1, 0.12, 0.06),
});

export const HAND_SCENES: Record<SolidName, (time: number) => Scene> = { "still life": stillLife, twist };

export function marchByHand({ pace, far, map, paint }: Scene, size: number): Uint8ClampedArray {
  const [data, colour] = [new Uint8ClampedArray(4 * size * size), new Float64Array(3)];
  const [[ex, ey, ez], [lx, ly, lz]] = [EYE, LIGHT];
  const [fx, fy, fz] = EYE.map((lane) => -lane / length(ex, ey, ez));
  const [rx, rz] = [-fz / length(fx, 0, fz), fx / length(fx, 0, fz)];
  const [ux, uy, uz] = [-rz * fy, rz * fx - rx * fz, rx * fy];
  const unit = Math.tan(FOV / 2) / size;
  for (let at = 0; at < size * size; at++) {
    const u = (2 * (at % size) + 1 - size) * unit;
    const v = (size - 2 * Math.floor(at / size) - 1) * unit;
    const scale = 1 / length(1, u, v);
    const dx = (fx + u * rx + v * ux) * scale;
    const dy = (fy + v * uy) * scale;
    const dz = (fz + u * rz + v * uz) * scale;
    let t = 0;
    for (let i = 0; i < 128; i++) {
      const d = map(ex + t * dx, ey + t * dy, ez + t * dz) * pace;
      if (d < 0.0002 * t || t > far) break;
      t += d;
    }
    if (t > far) continue;
    const x = ex + t * dx;
    const y = ey + t * dy;
    const z = ez + t * dz;
    const a = map(x + 1e-3, y - 1e-3, z - 1e-3);
    const b = map(x - 1e-3, y - 1e-3, z + 1e-3);
    const c = map(x - 1e-3, y + 1e-3, z - 1e-3);
    const e = map(x + 1e-3, y + 1e-3, z + 1e-3);
    const slope = length(a - b - c + e, c - a - b + e, b - a - c + e);
    const nx = (a - b - c + e) / slope;
    const ny = (c - a - b + e) / slope;
    const nz = (b - a - c + e) / slope;
    let sun = Math.max(nx * lx + ny * ly + nz * lz, 0);
    let shadow = 1;
    for (let i = 0, s = 0.02; i < 64 && sun > 0 && shadow >= 0.01 && s <= 4; i++) {
      const d = map(x + s * lx, y + s * ly, z + s * lz);
      shadow = Math.min(shadow, d / (0.15 * s));
      s += Math.max(d * pace, 0.01);
    }
    let open = 1;
    for (let i = 1; i <= 5; i++) {
      const h = 0.024 * i * i;
      open -= 0.2 * clamp(1 - map(x + h * nx, y + h * ny, z + h * nz) / h);
    }
    sun *= clamp(shadow) ** 2 * (3 - 2 * clamp(shadow));
    const aligned = (nx * (lx - dx) + ny * (ly - dy) + nz * (lz - dz)) / length(lx - dx, ly - dy, lz - dz);
    const gleam = 0.3 * Math.max(aligned, 0) ** 60 * sun;
    paint(x, y, z, colour);
    for (let lane = 0; lane < 3; lane++)
      data[4 * at + lane] = 255 * (colour[lane] * (0.85 * sun + open * (0.2 + 0.12 * ny)) + gleam) ** 0.4545;
    data[4 * at + 3] = 255;
  }
  return data;
}
