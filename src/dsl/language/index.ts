// All that the library may use.

export { cached, indices, inRuns, once } from "../../collections.js";
export type { ImageOptions } from "../../runtime/frame.js";
export { camelCase } from "../../words.js";
export { CHOOSE, type Choosable, type Chooser } from "../expression/choice.js";
export { toColourNode, toNode } from "../expression/coerce.js";
export { float, vec2, vec3, vec4 } from "../expression/constructors.js";
export {
  type Bool,
  type Expr,
  type Float,
  operate,
  type Paint,
  paintAt,
  type Vec2,
  type Vec3,
  type Vec4,
  wrap,
} from "../expression/expr.js";
export { type Declaration, define, fn, helperHeading, libraryFn } from "../expression/fn.js";
export { position, resolution, time, timeRest } from "../expression/inputs.js";
export { fromLanes, greatestOf, lanesOf, leastOf, minus, sizeOf, withSignOf } from "../expression/lanes.js";
export type {
  ColourLike,
  FloatLike,
  Like,
  Numeric,
  PictureLike,
  TypeOf,
  Unsized,
  Vec2Like,
  Vec3Like,
  Vec4Like,
  Widest,
} from "../expression/likes.js";
export { isPicture } from "../expression/picture.js";
export type { Handle } from "../ir/node.js";
export { type Bounds, type Lipschitz, MOST_TRUSTED } from "../ir/parts.js";
export type { NodeType } from "../ir/types.js";
export { fold, postOrder } from "../ir/walk.js";
export { painted, paintedDistance, refuseMarched } from "../passes/painted.js";
export { cyclic } from "../passes/period.js";
export { FEWER_COPIES } from "../passes/survey.js";
export { HUGE, SUM_LIMIT, TINY } from "../semantics/finite.js";
export { type NoMore, refuseExtra } from "../validate/arity.js";
export {
  checkChoice,
  checkFinite,
  checkFunction,
  checkName,
  checkOptions,
  checkWhole,
  DESCRIPTION,
  reject,
} from "../validate/check.js";
export { LIMITS } from "../validate/limits.js";
export { adviseOn } from "../validate/mistakes.js";
export {
  asColour,
  asCount,
  asCounts,
  asFloat,
  asPoint,
  asSize,
  asSizes,
  asVec2,
  asVec3,
  type Point,
  type PointType,
  type Sizes,
} from "./arguments.js";
export { Blanks, isConstant } from "./blanks.js";
export { boxDistance, cornerDistance } from "./box.js";
export { pixelSize, slopes, steepness, unitInPixels } from "./gradient.js";
export { asSeed, hashWhole, SEED_COMMENT, seedState } from "./hash.js";
export { angle, directionAt, rotate2d, unturn } from "./idioms.js";
export { samplesInUse } from "./in-use.js";
export { foldNeighbours, foldTurns, LATTICE_EDGE, type State } from "./lattice.js";
export { loop } from "./loop.js";
export { mixColours } from "./mix-colours.js";
export { boundsEverywhere, foldedIfConstant, numbersIn, readerOf, variesByPixel } from "./numbers.js";
export { outlined, Template } from "./outline.js";
export { pick } from "./pick.js";
export { offCentre, refine } from "./refine.js";
export { lookUp, toColumns } from "./table.js";
export { readsUnitTextures } from "./texture.js";
