import { cached } from "../collections.js";
import type { Layout } from "../glsl-emit/uniform.js";
import { ShaderError } from "../gpu/errors.js";
import type { Shader } from "../gpu/shaders.js";
import { withErrors } from "./device.js";
import { FRAGMENT_STAGE } from "./usage.js";

/** The format in which floats and bytes are read back. It is never blended, and nothing in it is rounded. */
export const BITS: GPUTextureFormat = "rgba32uint";

const OVER: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };

/** A pipeline, and the verdict of the driver's compiler. */
interface Pipeline {
  readonly pipeline: GPURenderPipeline;
  readonly groups: readonly GPUBindGroupLayout[];
  readonly refusal: Promise<ShaderError | undefined>;
}

/** One shader on one device, with a pipeline for each format that it has drawn to. */
export class Program {
  /** Set once the driver is known to have refused it. */
  refusal?: ShaderError;
  private readonly pipelines = new Map<string, Pipeline>();

  constructor(
    private readonly device: GPUDevice,
    private readonly shader: Shader,
  ) {}

  /** Compiles it for a target, unless that is done. */
  pipelineFor(target: GPUTexture): Pipeline {
    return cached(this.pipelines, `${target.format} ${target.sampleCount}`, () => {
      const [made, failure] = withErrors(this.device, () => this.compile(target));
      const refusal = failure.then((error) => {
        if (error) this.refusal = new ShaderError(error.message, this.shader.fragment);
        return error && this.refusal;
      });
      return { ...made, refusal };
    });
  }

  private compile({ format, sampleCount }: GPUTexture): Omit<Pipeline, "refusal"> {
    const { device, shader } = this;
    const own = (shader.layout as Layout).bindings.map(({ holds }) => holds === "texture");
    const groups = [own, shader.rows ? [false, true] : [false]].map((areTextures) =>
      device.createBindGroupLayout({
        entries: areTextures.map((isTexture, binding) => ({
          binding,
          visibility: FRAGMENT_STAGE,
          [isTexture ? "texture" : "buffer"]: {},
        })),
      }),
    );
    const module = device.createShaderModule({ code: shader.fragment });
    const [entryPoint, blend] = format === BITS ? ["iso_read"] : ["iso_draw", { color: OVER, alpha: OVER }];
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: groups }),
      vertex: { module },
      fragment: { module, entryPoint, targets: [{ format, blend }] },
      multisample: { count: sampleCount },
    });
    return { pipeline, groups };
  }
}
