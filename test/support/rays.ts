import { cross, dot, minus, plus, times, unit } from "./brute.js";

/** The ray through each place in a square image, in pixels from its top left. */
export function raysOf({ eye, target = [0, 0, 0], fov, orthographic }, side) {
  const forward = unit(minus(target, eye));
  const right = unit(cross(forward, [0, 1, 0]));
  const down = cross(forward, right);
  return (column, row) => {
    const across = plus(times(right, column / side - 0.5), times(down, row / side - 0.5));
    if (orthographic) return { origin: plus(eye, times(across, orthographic)), direction: forward, depthPerUnit: 1 };
    const direction = unit(plus(forward, times(across, 2 * Math.tan(fov / 2))));
    return { origin: eye, direction, depthPerUnit: dot(direction, forward) };
  };
}
