export type { NoiseOptions, NoisePoint, SeedOptions } from "./define.js";
export * from "./fractals.js";
export * from "./lattice-noise.js";
export * from "./simplex.js";
export * from "./worley.js";
