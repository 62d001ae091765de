export { bake, type EvaluateInputs, evaluate, type RenderOptions, render } from "./cpu-ref/index.js";
export type { Numbers } from "./cpu-ref/probe.js";
export { query, type ShapeQuery } from "./cpu-ref/query.js";
export {
  conicGradient,
  cosinePalette,
  linearGradient,
  type PaletteOptions,
  palette,
  radialGradient,
  type Stops,
} from "./dsl/colour/palettes.js";
export * from "./dsl/colour/spaces.js";
export { bool, float, mat2, vec2, vec3, vec4 } from "./dsl/constructors.js";
export { contours, distanceField } from "./dsl/contours.js";
export { cycle } from "./dsl/cycle.js";
export type { Blend, Comparison, Cull, Stencil, StencilOperation } from "./dsl/fixed-function.js";
export { type Declaration, fn } from "./dsl/fn.js";
export type { FrameOptions, ImageOptions } from "./dsl/frame.js";
export { gradient } from "./dsl/gradient.js";
export type { Bool, Expr, Expression, Float, Mat2, Paint, Vec2, Vec3, Vec4 } from "./dsl/graph/expr.js";
export type { Handle, NumericType, Param, ParamOptions, Type, VectorType } from "./dsl/graph/node.js";
export type { Clip, Picture } from "./dsl/graph/picture.js";
export { deserialize, type Serialized, serialize } from "./dsl/graph/transfer.js";
export type {
  BoolLike,
  ColourLike,
  FloatLike,
  Like,
  Numeric,
  PictureLike,
  Value,
  Vec2Like,
  Vec3Like,
  Vec4Like,
} from "./dsl/graph/types.js";
export { fractHash, hash, sinHash } from "./dsl/hash.js";
export { angle, band, circle, rect, remap, rotate2d, tile, tileIndex } from "./dsl/idioms.js";
export type { FloatImage, Image, Pixels, Region } from "./dsl/image.js";
export { fragCoord, frontFacing, mouse, type ParamValue, param, position, resolution, time, uv } from "./dsl/inputs.js";
export type { Camera } from "./dsl/layers/camera.js";
export { type Layer, type LayerState, type LayersOptions, layers } from "./dsl/layers/layers.js";
export {
  type CubeOptions,
  cube,
  type Material,
  type SolidOptions,
  type SphereOptions,
  type Surface,
  sphere,
} from "./dsl/layers/solids.js";
export { LIMITS } from "./dsl/limits.js";
export { type LoopState, loop } from "./dsl/loop.js";
export { magnify } from "./dsl/magnify.js";
export * from "./dsl/math.js";
export { needsOf, type PictureNeeds } from "./dsl/needs.js";
export * as noise from "./dsl/noise/index.js";
export type { Alpha } from "./dsl/output.js";
export type { Precision } from "./dsl/passes/lower.js";
export { alphaTest, discardIf } from "./dsl/picture.js";
export * as sdf from "./dsl/sdf/index.js";
export type { Shape } from "./dsl/sdf/shape.js";
export { type SpriteOptions, sprite } from "./dsl/sprite.js";
export { type SampleOptions, type SheetOptions, type Texture, texture } from "./dsl/texture.js";
export { type Compiled, type CompileOptions, compile, type GLSLOptions, toGLSL } from "./glsl-emit/index.js";
export { TARGETS, type TargetInfo, type TargetName, targetInfo } from "./glsl-emit/targets/index.js";
export type { RenderState } from "./glsl-emit/targets/state.js";
export type { Uniform } from "./glsl-emit/uniform.js";
