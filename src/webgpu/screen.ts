import type { Draw } from "../gpu/draw.js";
import { ContextLostError } from "../gpu/errors.js";
import { Recent } from "../gpu/recent.js";
import { MOST_PROGRAMS, OUTPUT, type Shader } from "../gpu/shaders.js";
import type { Region } from "../runtime/image.js";
import { BITS, Program, withErrors } from "./program.js";
import { Textures } from "./textures.js";
import { BUFFER, MAP_READ, TEXTURE } from "./usage.js";

/** Small enough for any driver's patience with one draw. At 16 bytes a pixel, it takes 16 MB. */
const TILE = 1024;

/** The rows of a copy start at multiples of 256 bytes, which is this many pixels. */
const ROW_STEP = 16;

/** Runs shaders over whole textures, on one device. Pictures with the same shader share a program. */
export class Screen {
  readonly textures: Textures;
  isLost = false;
  private readonly programs = new Recent<string, Program>(MOST_PROGRAMS);

  constructor(readonly device: GPUDevice) {
    this.textures = new Textures(device);
    device.lost.then(() => Object.assign(this, { isLost: true }));
  }

  /** Submits a draw on a texture at once, with any commands that are to follow. The promise rejects if the device refuses. */
  async paint(
    draw: Draw,
    target: GPUTexture,
    loadOp: GPULoadOp,
    view = [0, target.height, OUTPUT.premultiplied],
    follow?: (encoder: GPUCommandEncoder) => void,
  ): Promise<void> {
    const [{ device }, program] = [this, this.programFor(draw.shader)];
    const { checked } = program.prepare(target);
    const [, failure] = withErrors(device, () => {
      const encoder = program.encode(draw, this.textures, target, loadOp, view);
      follow?.(encoder);
      device.queue.submit([encoder.finish()]);
    });
    // A shader that was refused makes the draw fail too, and says more.
    await checked;
    const error = await failure;
    if (error) throw new Error(`WebGPU refused the draw: ${error.message}`);
  }

  /**
   * Draws a region of an image that is so high, tile by tile. `take` is given each row of a tile as RGBA floats, and the place in
   * the region of its first pixel.
   */
  async read(
    draw: Draw,
    height: number,
    region: Region,
    output: number,
    take: (floats: Float32Array, pixel: number) => void,
  ): Promise<void> {
    // Each texture is uploaded now and only once, so that all tiles see one video frame, whatever happens between them.
    const uploads = new Map(
      Array.from(draw.uploads, ([name, upload]) => [name, { ...upload, identity: upload.identity ?? {} }]),
    );
    try {
      await this.readTiles({ ...draw, uploads }, height, region, output, take);
    } finally {
      for (const [name, { identity }] of uploads)
        if (!draw.uploads.get(name)?.identity) this.textures.release(identity);
    }
  }

  private async readTiles(...[draw, height, region, output, take]: Parameters<Screen["read"]>): Promise<void> {
    for (let top = 0; top < region.height; top += TILE) {
      for (let left = 0; left < region.width; left += TILE) {
        const size = [Math.min(TILE, region.width - left), Math.min(TILE, region.height - top)];
        const view = [region.x + left, height - region.y - top, output];
        await this.readTile(draw, size, view, (floats, row) => take(floats, (top + row) * region.width + left));
      }
    }
  }

  release(shader: Shader): void {
    this.programs.release(shader.fragment);
    this.textures.release(shader.rows);
  }

  destroy(): void {
    this.programs.clear();
    this.textures.clear();
  }

  private programFor(shader: Shader): Program {
    return this.programs.get(shader.fragment, () => new Program(this.device, shader));
  }

  private async readTile(
    draw: Draw,
    size: number[],
    view: number[],
    take: (floats: Float32Array, row: number) => void,
  ): Promise<void> {
    const [{ device }, [width, height]] = [this, size];
    const pitch = Math.ceil(width / ROW_STEP) * ROW_STEP;
    const texture = device.createTexture({ size, format: BITS, usage: TEXTURE.attachment | TEXTURE.copyFrom });
    const buffer = device.createBuffer({ size: 16 * pitch * height, usage: BUFFER.mapRead | BUFFER.copyTo });
    try {
      await this.paint(draw, texture, "clear", view, (encoder) =>
        encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 16 * pitch }, size),
      );
      // Only the loss of the device stops a valid buffer from being mapped.
      await buffer.mapAsync(MAP_READ).catch(() => Promise.reject(new ContextLostError("The WebGPU device")));
      const floats = new Float32Array(buffer.getMappedRange());
      for (let row = 0; row < height; row++) take(floats.subarray(4 * row * pitch, 4 * (row * pitch + width)), row);
    } finally {
      texture.destroy();
      buffer.destroy();
    }
  }
}
