export type { FnQuery } from "./cpu-ref/fn-query.js";
export { bake, type EvaluateInputs, evaluate, type RenderOptions, render } from "./cpu-ref/index.js";
export type { Numbers } from "./cpu-ref/probe.js";
export { query } from "./cpu-ref/query.js";
export type { RayHit } from "./cpu-ref/raycast.js";
export type { ShapeQuery } from "./cpu-ref/shape-query.js";
export type { SolidQuery } from "./cpu-ref/solid-query.js";
export { bool, float, mat2, mat3, vec2, vec3, vec4 } from "./dsl/expression/constructors.js";
export type { Bool, Expr, Expression, Float, Mat2, Mat3, Paint, Vec2, Vec3, Vec4 } from "./dsl/expression/expr.js";
export { type AnyFn, type Declaration, type Fn, fn } from "./dsl/expression/fn.js";
export {
  fragCoord,
  frontFacing,
  mouse,
  type ParamValue,
  param,
  position,
  resolution,
  time,
  uv,
} from "./dsl/expression/inputs.js";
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
} from "./dsl/expression/likes.js";
export type { Clip, Picture } from "./dsl/expression/picture.js";
export type { Handle } from "./dsl/ir/node.js";
export type { Param, ParamOptions } from "./dsl/ir/parts.js";
export type { MatrixType, NumericType, Type, VectorType } from "./dsl/ir/types.js";
export { gradient } from "./dsl/language/gradient.js";
export { fractHash, hash, sinHash } from "./dsl/language/hash.js";
export { angle, band, circle, rect, remap, rotate2d, tile, tileIndex } from "./dsl/language/idioms.js";
export { type LoopOptions, type LoopState, loop } from "./dsl/language/loop.js";
export * from "./dsl/language/math.js";
export { pick } from "./dsl/language/pick.js";
export { type SampleOptions, type SheetOptions, type Texture, texture } from "./dsl/language/texture.js";
export { deserialize, type Serialized, serialize } from "./dsl/language/transfer.js";
export {
  conicGradient,
  cosinePalette,
  linearGradient,
  type PaletteOptions,
  palette,
  radialGradient,
  type Stops,
} from "./dsl/library/colour/palettes.js";
export * from "./dsl/library/colour/spaces.js";
export { anchor, type Place, px, viewSize } from "./dsl/library/layout/pixels.js";
export { cycle } from "./dsl/library/motion/cycle.js";
export * as ease from "./dsl/library/motion/ease.js";
export { type Keyframe, keyframes } from "./dsl/library/motion/keyframes.js";
export * as noise from "./dsl/library/noise/index.js";
export { contours, distanceField } from "./dsl/library/sdf/contours.js";
export { type DistanceMapOptions, distanceMap } from "./dsl/library/sdf/distance-map.js";
export * as sdf from "./dsl/library/sdf/index.js";
export type { Shape } from "./dsl/library/sdf/shape.js";
export * as sdf3 from "./dsl/library/sdf3/index.js";
export type { Solid } from "./dsl/library/sdf3/solid.js";
export type { Precision } from "./dsl/passes/lower.js";
export { alphaTest, discardIf } from "./dsl/picture/discard.js";
export { dither } from "./dsl/picture/dither.js";
export type { Blend, Comparison, Cull, Stencil, StencilOperation } from "./dsl/picture/fixed-function.js";
export type { Camera } from "./dsl/picture/layers/camera.js";
export { type Layer, type LayerState, type LayersOptions, layers } from "./dsl/picture/layers/layers.js";
export {
  type CubeOptions,
  cube,
  type Material,
  type SolidOptions,
  type SphereOptions,
  type Surface,
  sphere,
} from "./dsl/picture/layers/solids.js";
export { magnify } from "./dsl/picture/magnify.js";
export { type NormalMapOptions, normalMap } from "./dsl/picture/normal-map.js";
export type { Alpha } from "./dsl/picture/output.js";
export { type SpriteOptions, sprite } from "./dsl/picture/sprite.js";
export { cameraFor, type FramingOptions } from "./dsl/raymarch/framing.js";
export type { Light } from "./dsl/raymarch/lighting.js";
export type { MarchedMaterial, MarchedSurface } from "./dsl/raymarch/material.js";
export { type Raymarched, type RaymarchOptions, raymarch } from "./dsl/raymarch/raymarch.js";
export { LIMITS } from "./dsl/validate/limits.js";
export {
  type Compiled,
  type CompileOptions,
  compile,
  type Exportable,
  type GLSLOptions,
  toGLSL,
  toWGSL,
  type WGSLOptions,
} from "./glsl-emit/index.js";
export { TARGETS, type TargetInfo, type TargetName, targetInfo } from "./glsl-emit/targets/index.js";
export type { RenderState } from "./glsl-emit/targets/state.js";
export type { Binding, DataTexture, Layout, Uniform } from "./glsl-emit/uniform.js";
export type { FrameOptions, ImageOptions } from "./runtime/frame.js";
export type { FloatImage, Image, Pixels, Region } from "./runtime/image.js";
export { needsOf, type PictureNeeds } from "./runtime/needs.js";
