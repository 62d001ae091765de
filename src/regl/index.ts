export type { Canvas } from "./context.js";
export { ShaderError } from "./link.js";
export { ContextLostError } from "./loss.js";
export { createMaterial, type MaterialConfig, type MaterialOptions, type MeshMaterial } from "./material.js";
export { createRenderer, type DrawOptions, type ReadOptions, type Renderer, type RendererOptions } from "./renderer.js";
export type { TextureSource } from "./textures.js";
export { type Tracker, trackCanvas } from "./track.js";
