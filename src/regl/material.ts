import type REGL from "regl";
import { cached } from "../collections.js";
import type { PictureLike } from "../dsl/expression/likes.js";
import type { Precision } from "../dsl/passes/lower.js";
import { toPicture } from "../dsl/picture/discard.js";
import type { Alpha } from "../dsl/picture/output.js";
import { checkChoice, checkOptions, isRecord, reject } from "../dsl/validate/check.js";
import { checkPrecision } from "../glsl-emit/dialects.js";
import { prepareDraw } from "../gpu/draw.js";
import type { Shader } from "../gpu/shaders.js";
import type { TextureSource } from "../gpu/sources.js";
import { FRAME_OPTIONS, type ImageOptions } from "../runtime/frame.js";
import { type Command, createCommand, uniformsOf } from "./commands.js";
import { isRegl } from "./context.js";
import { onRestore, unlessLost } from "./loss.js";
import { meshShaders, targetOf } from "./shader.js";
import { Textures } from "./textures.js";

/** Your geometry, and any of regl's own settings: `elements`, `count`, `blend`, `depth`, `stencil`, `cull` and so on. */
export interface MaterialConfig extends Omit<REGL.DrawConfig, "frag"> {
  /** A vec3 for each vertex, as regl takes an attribute. With your own `vert`, which must write `v_uv`, leave it out. */
  readonly positions?: REGL.Attribute | readonly number[] | readonly (readonly number[])[];
  /** A vec2 for each vertex, with v up. */
  readonly uvs?: MaterialConfig["positions"];
  /** `"native"` by default, since the rasteriser already decides which pixels are drawn. */
  readonly precision?: Precision;
  /** What your blend state expects; `"straight"` by default. */
  readonly alpha?: Alpha;
}

/** What to draw a mesh with. `width` and `height` are the picture's `resolution` across the uv; 512 by default. */
export interface MaterialOptions extends Partial<ImageOptions<TextureSource>> {
  /** The 4×4 matrix from the mesh to clip space, column by column; the identity by default. */
  readonly transform?: ArrayLike<number>;
}

/** A picture on a mesh. */
export interface MeshMaterial {
  /** Draws the mesh, within whatever regl scope is current. */
  draw(options?: MaterialOptions): void;
  /** Frees its program and textures. */
  destroy(): void;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/**
 * Draws a picture on your own geometry in your own regl, with `uv` from the mesh and `frontFacing` from the triangle.
 * The rasteriser decides these pixels, so they are outside the byte-for-byte contract.
 */
export function createMaterial(regl: REGL.Regl, picture: PictureLike, config: MaterialConfig): MeshMaterial {
  if (!isRegl(regl)) reject("createMaterial: the first argument", "a regl instance", regl);
  if (!isRecord(config as unknown))
    reject("createMaterial: the config", "an object with positions, uvs and elements", config);
  const { positions, uvs, precision = "native", alpha = "straight", ...state } = config;
  if (!state.vert && !(positions && uvs))
    reject(`createMaterial: ${positions ? "uvs" : "positions"}`, "given for each vertex", undefined);
  const target = targetOf(regl._gl);
  const shaders = meshShaders(
    toPicture("createMaterial: the picture", picture),
    target,
    checkPrecision("createMaterial", target.dialect, precision),
    checkChoice("createMaterial: alpha", alpha, ["straight", "premultiplied"]),
  );

  // regl never frees the buffers that it makes for plain arrays, so they are made here.
  const owned: { destroy(): void }[] = [];
  const own = <R extends { destroy(): void }>(resource: R): R => owned[owned.push(resource) - 1] as R;
  const isPlain = (data: unknown): data is number[] => Array.isArray(data) || ArrayBuffer.isView(data);
  // It also brings them back empty after a lost context.
  const refills: (() => void)[] = [];
  function filled<R extends REGL.Buffer | REGL.Elements>(make: (options: { data: number[] }) => R, data: number[]): R {
    const resource = own(make({ data }));
    refills.push(() => (resource as REGL.Buffer)({ data }));
    return resource;
  }
  const toBuffer = (data: unknown): unknown => (isPlain(data) ? filled<REGL.Buffer>(regl.buffer, data) : data);
  const geometry = {
    attributes: {
      ...(positions && { a_position: toBuffer(positions) }),
      ...(uvs && { a_uv: toBuffer(uvs) }),
      ...state.attributes,
    },
    ...(isPlain(state.elements) && { elements: filled<REGL.Elements>(regl.elements, state.elements) }),
    ...(isPlain(positions) && !state.elements && { count: state.count ?? [...positions].flat().length / 3 }),
  };
  const textures = new Textures(regl);
  const restoring = onRestore(regl, () => {
    textures.clear();
    for (const refill of refills) refill();
  });
  let destroyed = false;
  function destroy(): void {
    destroyed = true;
    restoring.cancel();
    textures.clear();
    for (const resource of owned.splice(0)) resource.destroy();
  }

  const commands = new Map<Shader, Command>();
  const commandFor = (shader: Shader): Command =>
    cached(commands, shader, () =>
      own(createCommand(regl, shader, ["iso_transform"], { ...state, ...geometry } as REGL.DrawConfig)),
    );

  try {
    // A mistake in the config shows now, and not at the first draw.
    commandFor(shaders.get());
    return {
      draw(options = {}) {
        if (destroyed) throw new Error("draw: the material is destroyed. Make another with createMaterial().");
        const {
          width = 512,
          height = 512,
          transform = IDENTITY,
        } = checkOptions("draw", options, [...FRAME_OPTIONS, "transform"]);
        if (transform?.length !== 16) reject("draw: transform", "16 numbers, column by column", transform);
        const draw = prepareDraw("draw", shaders, { ...options, width, height }, textures);
        unlessLost(regl._gl, () =>
          commandFor(draw.shader)({ ...uniformsOf(draw, textures), iso_transform: transform }),
        );
      },
      destroy,
    };
  } catch (error) {
    destroy();
    throw error;
  }
}
