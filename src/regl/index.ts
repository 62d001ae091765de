export type { DrawOptions, ReadOptions, RendererOptions } from "../gpu/catalogue.js";
export { ContextLostError, ShaderError } from "../gpu/errors.js";
export type { Canvas, TextureSource } from "../gpu/sources.js";
export { type Tracker, trackCanvas } from "../gpu/track.js";
export { createMaterial, type MaterialConfig, type MaterialOptions, type MeshMaterial } from "./material.js";
export { createRenderer, type Renderer } from "./renderer.js";
