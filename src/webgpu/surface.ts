import type { Draw } from "../gpu/draw.js";
import type { Canvas } from "../gpu/sources.js";
import { attach, requestDevice } from "./device.js";
import { Screen } from "./screen.js";

/** Milliseconds to wait before each try for a new device. A browser refuses one while its GPU process restarts. */
const PAUSES = [0, 250, 1000, 4000, 15_000];

/** A canvas with a device of its own, which it replaces if that is lost. */
export class Surface {
  screen!: Screen;
  private context!: GPUCanvasContext;
  private last?: { readonly draw: Draw; readonly width: number; readonly height: number };
  private isDestroyed = false;

  private constructor(readonly canvas: Canvas) {}

  static async open(canvas: Canvas): Promise<Surface> {
    const surface = new Surface(canvas);
    await surface.connect();
    return surface;
  }

  /** Replaces what is on the canvas. While the device is lost it is only remembered. */
  async show(draw: Draw, width: number, height: number): Promise<void> {
    const [{ canvas, screen }, shown] = [this, { draw, width, height }];
    this.last = shown;
    const decoding = screen.isLost ? undefined : screen.textures.decode(draw.uploads.values());
    if (decoding) await decoding;
    if (screen.isLost || this.last !== shown) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    await screen.paint(draw, this.context.getCurrentTexture(), "clear");
  }

  destroy(): void {
    [this.isDestroyed, this.last] = [true, undefined];
    // The canvas may have gone on to another renderer.
    if (this.context.getConfiguration?.()?.device === this.screen.device) this.context.unconfigure();
    this.screen.device.destroy();
  }

  private async connect(): Promise<void> {
    const device = await requestDevice();
    if (this.isDestroyed) return device.destroy();
    try {
      this.context = attach(this.canvas, device);
    } catch (error) {
      device.destroy();
      throw error;
    }
    this.screen = new Screen(device);
    device.lost.then(() => this.recover());
  }

  /** If no device can be had, reads go on failing with the loss. */
  private async recover(): Promise<void> {
    for (const pause of PAUSES) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (this.isDestroyed) return;
      const isBack = await this.connect().then(
        () => true,
        () => false,
      );
      const { last } = this;
      // Its textures may have been closed since, and nobody is waiting to hear of that.
      if (isBack) return last && this.show(last.draw, last.width, last.height).catch(() => {});
    }
  }
}
