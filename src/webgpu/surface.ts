import type { Draw } from "../gpu/draw.js";
import { pause } from "../gpu/pause.js";
import type { Canvas } from "../gpu/sources.js";
import { requestDevice } from "./device.js";
import { Screen } from "./screen.js";

/**
 * Milliseconds to wait before a try for a new device. A browser refuses one while its GPU process restarts, and the
 * picture itself may be what brings the driver down, so the pause grows until a device has outlasted the longest.
 */
const [FIRST_PAUSE, LONGEST_PAUSE] = [50, 15_000];

/** The device that each canvas is configured for: that of the renderer that drew on it last. */
const users = new WeakMap<GPUCanvasContext, GPUDevice>();

interface Shown {
  readonly draw: Draw;
  readonly width: number;
  readonly height: number;
}

/** A canvas with a device of its own, which it replaces if that is lost. */
export class Surface {
  screen!: Screen;
  /** The draws that may yet have to be done again: the last that succeeded, and those since that have not failed. */
  private shown: Shown[] = [];
  private pause = FIRST_PAUSE;
  private isDestroyed = false;

  private constructor(
    readonly canvas: Canvas,
    private readonly context: GPUCanvasContext,
  ) {}

  static async open(canvas: Canvas): Promise<Surface> {
    // The device comes first, so that without one the canvas is still free for WebGL.
    const device = await requestDevice();
    const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
    if (!context) {
      device.destroy();
      throw new Error("createRenderer: the canvas gave no WebGPU context. Use one that has no other context yet.");
    }
    const surface = new Surface(canvas, context);
    surface.adopt(device);
    return surface;
  }

  /** Replaces what is on the canvas. While the device is lost it is only remembered. */
  async show(draw: Draw, width: number, height: number): Promise<void> {
    const next = { draw, width, height };
    this.shown.push(next);
    let isTouched = false;
    try {
      await this.screen.show(
        draw,
        () => {
          isTouched = true;
          return this.textureFor(next);
        },
        "clear",
      );
      this.shown.splice(0, this.shown.indexOf(next));
    } catch (error) {
      // The driver's verdict comes only after the canvas has been cleared.
      this.shown = this.shown.filter((other) => other !== next);
      if (isTouched) await this.showAgain();
      throw error;
    }
  }

  destroy(): void {
    [this.isDestroyed, this.shown] = [true, []];
    if (users.get(this.context) === this.screen.device) {
      users.delete(this.context);
      this.context.unconfigure();
    }
    this.screen.device.destroy();
  }

  private textureFor({ width, height }: Shown): GPUTexture {
    const { canvas, context, screen } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (users.get(context) !== screen.device) this.configure();
    return context.getCurrentTexture();
  }

  private configure(): void {
    const { device } = this.screen;
    this.context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat(), alphaMode: "premultiplied" });
    users.set(this.context, device);
  }

  /** Its textures may have been closed since, and nobody is waiting to hear of that. */
  private async showAgain(): Promise<void> {
    const last = this.shown.at(-1);
    if (last) await this.screen.show(last.draw, () => this.textureFor(last), "clear").catch(() => {});
  }

  private adopt(device: GPUDevice): void {
    const since = performance.now();
    this.screen = new Screen(device);
    device.lost.then(() => {
      if (performance.now() - since > LONGEST_PAUSE) this.pause = FIRST_PAUSE;
      return this.recover(device);
    });
  }

  private async recover(lost: GPUDevice): Promise<void> {
    while (!this.isDestroyed) {
      await pause(this.pause);
      this.pause = Math.min(2 * this.pause, LONGEST_PAUSE);
      const device = await requestDevice().catch(() => undefined);
      if (this.isDestroyed) return device?.destroy();
      if (!device) continue;
      this.adopt(device);
      // The canvas may have gone on to another renderer.
      if ((users.get(this.context) ?? lost) !== lost) return;
      this.configure();
      return this.showAgain();
    }
  }
}
