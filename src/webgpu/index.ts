export type { ReadOptions, RendererOptions } from "../gpu/catalogue.js";
export { ContextLostError, ShaderError } from "../gpu/errors.js";
export type { Canvas, TextureSource } from "../gpu/sources.js";
export { type Tracker, trackCanvas } from "../gpu/track.js";
export { createRenderer, type DrawOptions, type Renderer } from "./renderer.js";
export { packUniforms } from "./uniforms.js";
