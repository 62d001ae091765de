// All that the library may use.

export { cached, indices } from "../../collections.js";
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
export { type Declaration, fn } from "../expression/fn.js";
export { position, time } from "../expression/inputs.js";
export { fromLanes, lanesOf, minus, sizeOf, withSignOf } from "../expression/lanes.js";
export type { ColourLike, FloatLike, PictureLike, TypeOf, Vec2Like, Vec3Like } from "../expression/likes.js";
export { isPicture } from "../expression/picture.js";
export { type Handle, inputNode } from "../ir/node.js";
export { painted, paintedDistance } from "../passes/painted.js";
export { toFinite } from "../semantics/finite.js";
export { checkCount, limitMethods } from "../validate/arity.js";
export {
  checkChoice,
  checkFinite,
  checkFunction,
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
  asPair,
  asSize,
  asSizes,
  asVec2,
  asVec3,
  type Sizes,
} from "./arguments.js";
export { boxDistance } from "./box.js";
export { pixelSize, slopes, steepness, unitInPixels } from "./gradient.js";
export { asSeed, hashWhole, seedState } from "./hash.js";
export { angle, rotate2d } from "./idioms.js";
export { foldNeighbours, LATTICE_EDGE } from "./lattice.js";
export { loop } from "./loop.js";
export { foldRows, type State } from "./rows.js";
