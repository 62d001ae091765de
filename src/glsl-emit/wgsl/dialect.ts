import { type Dialect, ES_300 } from "../dialects.js";
import { hostCode } from "../syntax.js";
import { HELPERS } from "./helpers.js";
import { WGSL } from "./language.js";

/** Texels are loaded, never sampled. That needs no sampler, and no control flow to be uniform. */
export const WEBGPU: Dialect = {
  ...ES_300,
  language: WGSL,
  keepsDigits: true,
  helpers: HELPERS,
  sizeOf: (texture) => `vec2f(textureDimensions(${texture}))`,
  fetch: (texture, at) => hostCode((texel) => `textureLoad(${texture}, vec2i(${texel}), 0)`, at),
};
