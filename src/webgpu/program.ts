import { cached } from "../collections.js";
import { layOut } from "../glsl-emit/wgsl/layout.js";
import type { Draw } from "../gpu/draw.js";
import { ShaderError } from "../gpu/errors.js";
import type { Shader } from "../gpu/shaders.js";
import type { Upload } from "../gpu/sources.js";
import { TARGET } from "./shader.js";
import type { Textures } from "./textures.js";
import { toBuffer } from "./uniforms.js";
import { BUFFER, FRAGMENT_STAGE } from "./usage.js";

/** The format in which floats and bytes are read back. It is never blended, and nothing in it is rounded. */
export const BITS: GPUTextureFormat = "rgba32uint";

const OVER: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };

/** A pipeline, and the verdict of the driver's compiler. */
interface Pipeline {
  readonly pipeline: GPURenderPipeline;
  readonly checked: Promise<void>;
}

/** Runs some calls, and gives the first error that the device has with them. */
export function withErrors<T>(device: GPUDevice, work: () => T): [result: T, error: Promise<GPUError | undefined>] {
  const filters = ["validation", "out-of-memory", "internal"] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  const popped = (): Promise<GPUError | undefined> =>
    Promise.all(filters.map(() => device.popErrorScope())).then(
      (errors) => errors.find(Boolean) ?? undefined,
      () => undefined,
    );
  try {
    return [work(), popped()];
  } catch (error) {
    popped();
    throw error;
  }
}

/** One shader on one device, with a pipeline for each format that it has drawn to. */
export class Program {
  private readonly groups: GPUBindGroupLayout[];
  private readonly buffers: Record<"uniforms" | "view", GPUBuffer>;
  private readonly pipelines = new Map<string, Pipeline>();

  constructor(
    private readonly device: GPUDevice,
    private readonly shader: Shader,
  ) {
    const layout = layOut(shader.uniforms, TARGET.slots);
    const groupOf = (areTextures: readonly boolean[]): GPUBindGroupLayout =>
      device.createBindGroupLayout({
        entries: areTextures.map((isTexture, binding) => ({
          binding,
          visibility: FRAGMENT_STAGE,
          [isTexture ? "texture" : "buffer"]: {},
        })),
      });
    const own = layout.bindings.map(({ holds }) => holds === "texture");
    this.groups = [groupOf(own), groupOf(shader.rows ? [false, true] : [false])];
    const buffer = (size: number): GPUBuffer => device.createBuffer({ size, usage: BUFFER.uniform | BUFFER.copyTo });
    this.buffers = { uniforms: buffer(layout.uniformBytes), view: buffer(16) };
  }

  /** Compiles it for a format, unless that is done. The promise rejects if the driver refuses. */
  prepare({ format, sampleCount }: Pick<GPUTexture, "format" | "sampleCount">): Pipeline {
    return cached(this.pipelines, `${format} ${sampleCount}`, () => {
      const { device, shader } = this;
      const [pipeline, failure] = withErrors(device, () => {
        const module = device.createShaderModule({ code: shader.fragment });
        const [entryPoint, blend] = format === BITS ? ["iso_read"] : ["iso_draw", { color: OVER, alpha: OVER }];
        return device.createRenderPipeline({
          layout: device.createPipelineLayout({ bindGroupLayouts: this.groups }),
          vertex: { module },
          fragment: { module, entryPoint, targets: [{ format, blend }] },
          multisample: { count: sampleCount },
        });
      });
      const checked = failure.then((error) => {
        if (error) throw new ShaderError(error.message, shader.fragment);
      });
      // Whoever draws with it hears of that.
      checked.catch(() => {});
      return { pipeline, checked };
    });
  }

  /** Uploads what a draw reads, and encodes it. `view` is the values of `iso_view`. Submit it before the next. */
  encode(draw: Draw, textures: Textures, target: GPUTexture, loadOp: GPULoadOp, view: number[]): GPUCommandEncoder {
    const { device, buffers } = this;
    // Pictures that share a program may differ in their tables, and in what they call their params and textures.
    const [{ rows }, layout] = [draw.shader, layOut(draw.shader.uniforms, TARGET.slots)];
    const own = layout.bindings.map(({ texture }) =>
      texture === undefined
        ? { buffer: buffers.uniforms }
        : textures.upload(texture, draw.uploads.get(texture) as Upload),
    );
    const shared = [{ buffer: buffers.view }, ...(rows ? [textures.upload("rows", rows)] : [])];
    const groups = [own, shared].map((resources, at) =>
      device.createBindGroup({
        layout: this.groups[at],
        entries: resources.map((resource, binding) => ({ binding, resource })),
      }),
    );
    device.queue.writeBuffer(buffers.uniforms, 0, toBuffer(layout, draw.numbersOf));
    device.queue.writeBuffer(buffers.view, 0, Float32Array.from(view));
    const encoder = device.createCommandEncoder();
    const attachment = { view: target.createView({ mipLevelCount: 1 }), loadOp, storeOp: "store" } as const;
    const pass = encoder.beginRenderPass({ colorAttachments: [attachment] });
    pass.setPipeline(this.prepare(target).pipeline);
    for (const [at, group] of groups.entries()) pass.setBindGroup(at, group);
    pass.draw(3);
    pass.end();
    return encoder;
  }

  destroy(): void {
    for (const buffer of Object.values(this.buffers)) buffer.destroy();
  }
}
