// Vectors and cameras in plain numbers, for the oracles of solids.

export const add = (a, b) => a.map((lane, axis) => lane + b[axis]);
export const scaled = (v, factor) => v.map((lane) => lane * factor);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const unit = (v) => scaled(v, 1 / Math.hypot(...v));

const cross = (a, b) => [1, 2, 0].map((i, axis) => a[i] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[i]);

/** The ray through each place in a square image, in pixels from its top left. */
export function raysOf({ eye, target = [0, 0, 0], fov, orthographic }, side) {
  const forward = unit(add(target, scaled(eye, -1)));
  const right = unit(cross(forward, [0, 1, 0]));
  const down = cross(forward, right);
  return (column, row) => {
    const across = add(scaled(right, column / side - 0.5), scaled(down, row / side - 0.5));
    if (orthographic) return { origin: add(eye, scaled(across, orthographic)), direction: forward, depthPerUnit: 1 };
    const direction = unit(add(forward, scaled(across, 2 * Math.tan(fov / 2))));
    return { origin: eye, direction, depthPerUnit: dot(direction, forward) };
  };
}
