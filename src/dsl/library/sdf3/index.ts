export * from "./bounded.js";
export * from "./boxes.js";
export type { Finish, SolidPaint } from "./coat.js";
export * from "./columns.js";
export * from "./gathering.js";
export * from "./polyhedra.js";
export * from "./round.js";
export type { Solid } from "./solid.js";
export type { ExtrudeOptions } from "./sweeps.js";
