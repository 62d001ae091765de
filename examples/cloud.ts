import { circle, hash, loop, position, time, vec2, vec4 } from "isoshade";

// Soft puffs pile up, but the cloud never hides the sky entirely.
const density = loop(24, 0, (sum, i) => {
  const x = i.mul(1.1 / 23).sub(0.55);
  const height = hash(i).mul(x.mul(2.4).cos()).mul(0.45);
  const drift = time.add(i).sin().mul(0.02);
  return sum.add(circle(position, vec2(x.add(drift), height.sub(0.15)), 0.28, 0.26).mul(0.6));
});

export default vec4(1, 1, 1, density.min(0.8));
