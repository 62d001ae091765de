import type { Layout } from "../glsl-emit/uniform.js";
import type { Draw } from "../gpu/draw.js";
import { ContextLostError } from "../gpu/errors.js";
import { Recent } from "../gpu/recent.js";
import { MOST_PROGRAMS, OUTPUT, type Shader } from "../gpu/shaders.js";
import { withErrors } from "./device.js";
import { Program } from "./program.js";
import { type Shared, Textures } from "./textures.js";
import { toBuffer } from "./uniforms.js";
import { BUFFER } from "./usage.js";

const TOO_LATE =
  "draw: the target may have expired while an <img> was decoded. First await renderer.image(img), or pass an ImageBitmap. WebGPU says:";

/** A draw with all that it reads, which stays as it is however long the draw takes. */
export interface Job {
  readonly program: Program;
  readonly uniforms: ArrayBuffer;
  /** Those of its own group, in the order of their bindings, and that of its rows if it has any. */
  readonly textures: readonly [own: readonly Shared[], rows: readonly Shared[]];
  /** Set if it must wait for an `<img>`. */
  readonly decoding?: Promise<unknown>;
  /** Lets go of its textures, once its last work is submitted. */
  end(): void;
}

/** Runs shaders over whole textures, on one device. Pictures with the same shader share a program. */
export class Screen {
  readonly textures: Textures;
  private isLost = false;
  private isDestroyed = false;
  private readonly programs = new Recent<string, Program>(MOST_PROGRAMS);
  /** Those of the uniforms and of `iso_view`. Writes and draws reach the device in order, so all draws share them. */
  private readonly buffers: readonly GPUBuffer[];
  /** The turn of the last draw that has had to wait. */
  private waiting?: Promise<unknown>;

  constructor(readonly device: GPUDevice) {
    this.textures = new Textures(device);
    this.buffers = [Math.min(device.limits.maxUniformBufferBindingSize, 2 ** 16), 16].map((size) =>
      device.createBuffer({ size, usage: BUFFER.uniform | BUFFER.copyTo }),
    );
    device.lost.then(() => Object.assign(this, { isLost: true }));
  }

  get isLive(): boolean {
    return !this.isLost && !this.isDestroyed;
  }

  /** Why a read gives nothing, once the device has stopped working for it. */
  get ending(): Error {
    return this.isDestroyed
      ? new Error("The renderer was destroyed during a read. Wait for reads to finish before destroy().")
      : new ContextLostError("The WebGPU device");
  }

  begin({ shader, uploads, numbersOf }: Draw): Job {
    const program = this.programs.get(shader.fragment, () => new Program(this.device, shader));
    // Pictures that share a program may differ in their tables, and in what they call their params and textures.
    const layout = shader.layout as Layout;
    const [uniforms, own, rows] = [toBuffer(layout, numbersOf), [] as Shared[], [] as Shared[]];
    function end(): void {
      for (const shared of [...own, ...rows]) shared.destroy();
    }
    try {
      for (const { texture = "", holds } of layout.bindings) {
        const upload = holds === "texture" && uploads.get(texture);
        if (upload) own.push(this.textures.hold(texture, upload));
      }
      if (shader.rows) rows.push(this.textures.hold("", shader.rows));
    } catch (error) {
      end();
      throw error;
    }
    const images = own.flatMap(({ decoding }) => decoding ?? []);
    return {
      program,
      uniforms,
      textures: [own, rows],
      decoding: images.length > 0 ? Promise.all(images) : undefined,
      end,
    };
  }

  /** Draws in the order of the calls: at once, unless it or an earlier one waits for an `<img>`. Without a device it does nothing. */
  async show(draw: Draw, target: () => GPUTexture, loadOp: GPULoadOp): Promise<void> {
    if (!this.isLive) return;
    const job = this.begin(draw);
    let painted: Promise<void> | undefined;
    try {
      if (job.decoding || this.waiting) {
        const turn = Promise.allSettled([job.decoding, this.waiting]);
        this.waiting = turn;
        const [decoded] = await turn;
        if (this.waiting === turn) this.waiting = undefined;
        if (!this.isLive) return;
        if (decoded.status === "rejected") throw decoded.reason;
      }
      // Whatever is known to fail comes before a canvas is touched, so that the last good picture stays.
      if (job.program.refusal) throw job.program.refusal;
      const texture = target();
      painted = this.paint(job, texture, loadOp, [0, texture.height, OUTPUT.premultiplied]);
    } finally {
      job.end();
    }
    await painted;
  }

  /** Submits a draw at once, with any commands that are to follow. `view` is `iso_view`. The promise rejects if the device refuses. */
  async paint(
    job: Job,
    target: GPUTexture,
    loadOp: GPULoadOp,
    view: readonly number[],
    follow?: (encoder: GPUCommandEncoder) => void,
  ): Promise<void> {
    const { device, buffers } = this;
    const { pipeline, groups, refusal } = job.program.pipelineFor(target);
    const [, failure] = withErrors(device, () => {
      const encoder = device.createCommandEncoder();
      const first = target.createView({ dimension: "2d", mipLevelCount: 1 });
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view: first, loadOp, storeOp: "store" }] });
      pass.setPipeline(pipeline);
      for (const [group, bytes] of [job.uniforms, Float32Array.from(view).buffer].entries()) {
        device.queue.writeBuffer(buffers[group], 0, bytes);
        const views = job.textures[group].map(({ texture }) => texture.createView());
        const resources = bytes.byteLength > 0 ? [{ buffer: buffers[group] }, ...views] : views;
        const entries = resources.map((resource, binding) => ({ binding, resource }));
        pass.setBindGroup(group, device.createBindGroup({ layout: groups[group], entries }));
      }
      pass.draw(3);
      pass.end();
      follow?.(encoder);
      device.queue.submit([encoder.finish()]);
    });
    // A shader that was refused makes the draw fail too, and says more.
    const [refused, error] = await Promise.all([refusal, failure]);
    if (refused) throw refused;
    if (!error) return;
    // The fault may be a texture for which there was no memory.
    this.textures.clear();
    throw new Error(`${job.decoding && loadOp === "load" ? TOO_LATE : "WebGPU refused the draw:"} ${error.message}`);
  }

  release(shader: Shader): void {
    this.programs.release(shader.fragment);
    this.textures.release(shader.rows);
  }

  destroy(): void {
    this.isDestroyed = true;
    this.programs.clear();
    this.textures.clear();
    for (const buffer of this.buffers) buffer.destroy();
  }
}
