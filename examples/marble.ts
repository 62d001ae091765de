import { noise, palette, position } from "isoshade";

const p = noise.warp(noise.perlin, position.mul(1.4), { octaves: 4, strength: 1.1, seed: 3 });
const wave = p.dot([2.4, 1.5]).add(noise.turbulence(noise.perlin, p.mul(2), { octaves: 4 }).mul(3));
const vein = wave.sin().abs().sqrt();

export default palette(vein, [
  [0, "#b98a3c"],
  [0.22, "#3d4350"],
  [0.5, "#b9bfc9"],
  [0.85, "#f1efea"],
  [1, "#fbfaf7"],
]);
