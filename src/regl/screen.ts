import type REGL from "regl";
import { Recent } from "../gpu/recent.js";
import { MOST_PROGRAMS, OUTPUT, type Shader } from "../gpu/shaders.js";
import { type Command, createCommand, framebufferSize, type UniformValues } from "./commands.js";

const TRIANGLE = [-1, -1, 3, -1, -1, 3];

/** Small enough for any driver's framebuffers, and for its patience with one draw. */
const TILE = 2048;

/**
 * Runs shaders over whole framebuffers. Pictures with the same shader share a program. regl does not unwind a scope
 * that throws, so nothing that can throw happens inside one.
 */
export class Screen {
  private readonly commands = new Recent<string, Command>(MOST_PROGRAMS);
  private readonly triangle: REGL.Buffer;
  private readonly blended: REGL.DrawCommand;
  /** Undoes whatever state the caller's own scopes have set. */
  private readonly offScreen: REGL.DrawCommand;

  constructor(private readonly regl: REGL.Regl) {
    this.triangle = regl.buffer(TRIANGLE);
    this.blended = regl({ blend: { enable: true, equation: "add", func: { src: "one", dst: "one minus src alpha" } } });
    this.offScreen = regl({
      framebuffer: (_: unknown, props: { framebuffer: REGL.Framebuffer2D }) => props.framebuffer,
      blend: { enable: false },
      stencil: { enable: false },
      scissor: { enable: false },
      colorMask: [true, true, true, true],
    });
  }

  /** Compiles a shader, unless that is done. */
  prepare(shader: Shader): Command {
    return this.commands.get(shader.fragment, () =>
      createCommand(this.regl, shader, ["iso_output", "iso_origin"], {
        attributes: { a_position: this.triangle },
        elements: null,
        primitive: "triangles",
        offset: 0,
        count: 3,
        depth: { enable: false },
        cull: { enable: false },
        dither: false,
        viewport: (context) => ({ x: 0, y: 0, ...framebufferSize(context) }),
      }),
    );
  }

  size(): { width: number; height: number } {
    let size = { width: 0, height: 0 };
    this.blended((context) => {
      size = framebufferSize(context);
    });
    return size;
  }

  /** Draws over the current framebuffer. */
  blend(command: Command, values: UniformValues): void {
    this.blended(() => command({ ...values, iso_output: OUTPUT.premultiplied, iso_origin: [0, 0] }));
  }

  /** Draws off screen from the pixel `origin` up and right, tile by tile, and gives the RGBA bytes of each output, top row first. */
  read(
    shader: Shader,
    values: UniformValues,
    origin: readonly number[],
    { width, height }: { width: number; height: number },
    outputs: readonly number[],
  ): Uint8ClampedArray<ArrayBuffer>[] {
    const { regl } = this;
    const command = this.prepare(shader);
    const planes = outputs.map(() => new Uint8ClampedArray(width * height * 4));
    const tile = { width: Math.min(width, TILE), height: Math.min(height, TILE) };
    const bytes = new Uint8Array(tile.width * tile.height * 4);
    const framebuffer = regl.framebuffer({ ...tile, depth: false, stencil: false });

    const readTile = (left: number, bottom: number): void => {
      const rowBytes = Math.min(TILE, width - left) * 4;
      for (const [at, output] of outputs.entries()) {
        regl.clear({ color: [0, 0, 0, 0] });
        command({ ...values, iso_output: output, iso_origin: [origin[0] + left, origin[1] + bottom] });
        regl.read(bytes);
        for (let row = 0; row < Math.min(TILE, height - bottom); row++) {
          const start = row * tile.width * 4;
          planes[at].set(bytes.subarray(start, start + rowBytes), ((height - 1 - bottom - row) * width + left) * 4);
        }
      }
    };
    this.offScreen({ framebuffer }, () => {
      for (let bottom = 0; bottom < height; bottom += TILE)
        for (let left = 0; left < width; left += TILE) readTile(left, bottom);
    });
    framebuffer.destroy();
    return planes;
  }

  /** regl brings buffers back empty after a lost context. */
  restore(): void {
    this.triangle(TRIANGLE);
  }

  release(shader: Shader): void {
    this.commands.release(shader.fragment);
  }

  destroy(): void {
    this.commands.clear();
    this.triangle.destroy();
  }
}
