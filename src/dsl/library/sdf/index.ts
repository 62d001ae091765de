export { type PathOptions, path } from "../paths/from-data.js";
export type { Path } from "../paths/path.js";
export type { PenOptions } from "../paths/pen.js";
export type { ShapeBounds } from "./bounds.js";
export * from "./boxes.js";
export * from "./curves.js";
export * from "./custom.js";
export type { JoinOptions } from "./joins.js";
export * from "./lines.js";
export type { ShadowOptions } from "./paint.js";
export * from "./polygons.js";
export * from "./radial.js";
export {
  type Cell,
  type Contents,
  type GridOptions,
  type PlacedCell,
  type RepeatOptions,
  type Repetition,
  repeat,
  repeatAround,
  repeatBricks,
  repeatHexagons,
  type TilingOptions,
} from "./repeat.js";
export * from "./round.js";
export type { Shape } from "./shape.js";
export * from "./symbols.js";
export * from "./triangles.js";
export * from "./unions.js";
