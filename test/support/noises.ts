import { noise } from "isoshade";

const worley = (feature) => (p, options) => noise.worley(p, { feature, ...options });
const fractal = (name, basis) => (p, options) => noise[name](noise[basis], p, { octaves: 3, ...options });

/** Every noise that gives a float. `steepest` bounds its slope; the id of a cell has none. */
export const NOISES = [
  { name: "value", make: noise.value, steepest: 2.5, tiles: true },
  { name: "perlin", make: noise.perlin, steepest: 2.5, tiles: true },
  { name: "simplex", make: noise.simplex, steepest: 4.5 },
  { name: "worley f1", make: worley("f1"), steepest: 1.05, tiles: true },
  { name: "worley f2", make: worley("f2"), steepest: 1.05, tiles: true },
  { name: "worley border", make: worley("border"), steepest: 1.6, tiles: true },
  { name: "worley id", make: worley("id"), tiles: true },
  { name: "fbm", make: fractal("fbm", "value"), steepest: 5, tiles: true },
  { name: "ridged", make: fractal("ridged", "perlin"), steepest: 16, tiles: true },
  { name: "turbulence", make: fractal("turbulence", "simplex"), steepest: 16 },
];
