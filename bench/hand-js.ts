import { circleRows, type SceneName, TIME } from "./scenes.js";

// The scenes as scalar loops in doubles. Each loop is written out, since a shared one would keep V8 from inlining.

type Draw = (size: number) => Uint32Array;

const blend = (t: number): number => 0xff000000 | ((51.5 - 51 * t) << 16) | ((34.5 + 181 * t) << 8) | (17.5 + 238 * t);

const paint = (distance: number, size: number): number => blend(Math.min(Math.max(0.5 - distance * size * 0.5, 0), 1));

function hash(x: number, y: number): number {
  const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8) / 2 ** 24;
}

const face: Draw = (size) => {
  const [out, c, s, step] = [new Uint32Array(size * size), Math.cos(TIME), Math.sin(TIME), 2 / size];
  for (let row = 0, at = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const px = (column + 0.5) * step - 1;
      const py = 1 - (row + 0.5) * step;
      const ex = Math.abs(c * px + s * py) - 0.3;
      const ey = c * py - s * px - 0.25;
      out[at++] = paint(Math.max(Math.sqrt(px * px + py * py) - 0.8, 0.15 - Math.sqrt(ex * ex + ey * ey)), size);
    }
  }
  return out;
};

const boxes: Draw = (size) => {
  const [out, c, s, step] = [new Uint32Array(size * size), Math.cos(TIME), Math.sin(TIME), 2 / size];
  for (let row = 0, at = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const px = (column + 0.5) * step - 1;
      const py = 1 - (row + 0.5) * step;
      const x = c * px + s * py;
      const y = c * py - s * px;
      const i = Math.min(Math.max(Math.floor(x * (1 / 0.3) + 0.5), -2), 2);
      const j = Math.min(Math.max(Math.floor(y * (1 / 0.3) + 0.5), -2), 2);
      const half = hash(i, j) * 0.075 + 0.02;
      const dx = Math.abs(x - i * 0.3) - half;
      const dy = Math.abs(y - j * 0.3) - half;
      const ox = Math.max(dx, 0);
      const oy = Math.max(dy, 0);
      out[at++] = paint(Math.sqrt(ox * ox + oy * oy) + Math.min(Math.max(dx, dy), 0) - 0.03, size);
    }
  }
  return out;
};

const PERMUTATION = Uint8Array.from({ length: 512 }, (_, at) => hash(at & 255, 7) * 256);
const [SLOPES_X, SLOPES_Y] = [Math.cos, Math.sin].map((part) => Float64Array.from(PERMUTATION, (turn) => part(turn)));
const [SKEW, UNSKEW] = [(Math.sqrt(3) - 1) / 2, (3 - Math.sqrt(3)) / 6];

function corner(i: number, j: number, x: number, y: number): number {
  const falloff = 0.5 - x * x - y * y;
  if (falloff < 0) return 0;
  const at = i + PERMUTATION[j];
  return falloff * falloff * falloff * falloff * (SLOPES_X[at] * x + SLOPES_Y[at] * y);
}

function simplex(px: number, py: number): number {
  const skew = (px + py) * SKEW;
  const i = Math.floor(px + skew) | 0;
  const j = Math.floor(py + skew) | 0;
  const x = px - i + (i + j) * UNSKEW;
  const y = py - j + (i + j) * UNSKEW;
  const right = x > y ? 1 : 0;
  const first = corner(i & 255, j & 255, x, y);
  const middle = corner((i & 255) + right, (j & 255) + 1 - right, x - right + UNSKEW, y - 1 + right + UNSKEW);
  return 0.5 + 49 * (first + middle + corner((i & 255) + 1, (j & 255) + 1, x - 1 + 2 * UNSKEW, y - 1 + 2 * UNSKEW));
}

const clouds: Draw = (size) => {
  const [out, step] = [new Uint32Array(size * size), 4 / size];
  for (let row = 0, at = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const x = (column + 0.5) * step - 2;
      const y = 2 - (row + 0.5) * step;
      let sum = 0;
      for (let frequency = 1; frequency < 32; frequency *= 2) sum += simplex(x * frequency, y * frequency) / frequency;
      out[at++] = blend(sum * (16 / 31));
    }
  }
  return out;
};

const circles: Draw = (size) => {
  const [out, rows, step] = [new Uint32Array(size * size), Float64Array.from(circleRows(200).flat()), 2 / size];
  for (let row = 0, at = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const x = (column + 0.5) * step - 1;
      const y = 1 - (row + 0.5) * step;
      let nearest = 1e9;
      for (let item = 0; item < rows.length; item += 3) {
        const dx = x - rows[item];
        const dy = y - rows[item + 1];
        const distance = Math.sqrt(dx * dx + dy * dy) - rows[item + 2];
        const overlap = 0.05 - Math.abs(nearest - distance);
        if (distance < nearest) nearest = distance;
        if (overlap > 0) nearest -= overlap * overlap * 5;
      }
      out[at++] = paint(nearest, size);
    }
  }
  return out;
};

export const HAND_JS: Record<SceneName, Draw> = { face, boxes, clouds, circles };
