import { gradient, noise, palette, param, position } from "isoshade";

const seed = param("seed", 4, { min: 0, max: 20, step: 1 });
const height = noise
  .fbm(noise.simplex, position.mul(1.1), { octaves: 6, seed })
  .sub(position.dot(position).mul(0.2))
  .add(0.1);

const ground = palette(height, [
  [0.2, "#12315c"],
  [0.43, "#2b7fb8"],
  [0.48, "#7fd3d8"],
  [0.485, "#e9dca6"],
  [0.52, "#7cb55c"],
  [0.62, "#3c7a47"],
  [0.7, "#8a7b66"],
  [0.78, "#ffffff"],
]);
const sunlight = gradient(height).dot([0.1, -0.1]).mul(height.smoothstep(0.48, 0.56)).add(1);

export default ground.rgb.mul(sunlight);
