import { h } from "../dom.js";
import { Cpu } from "./cpu.js";
import type { Gpu } from "./gpu.js";
import type { Shot } from "./shot.js";

/** Shows both sides' floats for the pixel under the pointer, or in the middle when the keyboard has the focus. */
export class Inspector {
  readonly element = h("table", { className: "inspector", hidden: true, "aria-label": "Values under the pointer" });
  private readonly cpu = new Cpu();
  /** From the top left, as shares of the image. */
  private place?: readonly number[];
  private isBusy = false;
  private isBehind = false;

  constructor(
    surface: HTMLElement,
    private readonly gpu: Gpu,
    private readonly current: () => Shot | undefined,
  ) {
    const look = (place?: readonly number[]): void => {
      this.place = place;
      this.element.hidden ||= !place;
      this.refresh();
    };
    surface.addEventListener("pointermove", ({ offsetX, offsetY }) =>
      look([offsetX / surface.clientWidth, offsetY / surface.clientHeight]),
    );
    surface.addEventListener("focus", () => surface.matches(":focus-visible") && look([0.5, 0.5]));
    for (const name of ["pointerleave", "blur"]) surface.addEventListener(name, () => look());
  }

  async refresh(): Promise<void> {
    this.isBehind = this.isBusy;
    if (!this.place || this.isBehind) return;
    this.isBusy = true;
    // The stage reports whatever cannot be drawn.
    await this.inspect(this.place).catch(() => Object.assign(this.element, { hidden: true }));
    this.isBusy = false;
    if (this.isBehind) this.refresh();
  }

  /** Gives up the pixel that is being worked out. */
  overtake(): void {
    this.cpu.overtake();
    this.element.hidden = true;
  }

  private async inspect(place: readonly number[]): Promise<void> {
    const shot = this.current();
    if (!shot) return;
    const { sketch, look, options, isForced } = shot;
    const [x, y] = [options.width, options.height].map((length, axis) =>
      Math.min(Math.max(Math.floor(place[axis] * length), 0), length - 1),
    );
    const onePixel = { ...options, region: { x, y, width: 1, height: 1 } };
    const [gpu, cpu] = await Promise.all([
      this.gpu.ask(sketch, "bake", look, { ...onePixel, isForced }),
      this.cpu.ask(sketch, "bake", look, onePixel),
    ]);
    if (!gpu || !cpu || sketch.graph !== this.current()?.sketch.graph) return;
    const { field } = cpu;
    // Nine digits tell any two floats apart.
    const cells = (values: Float32Array): HTMLElement[] =>
      [...values.slice(0, field ? 1 : 4)].map((value) => h("td", {}, value.toPrecision(9)));
    const row = (name: string, values: Float32Array): HTMLElement => h("tr", {}, h("th", {}, name), ...cells(values));
    const caption = h("caption", {}, `${field ? `${field} at ` : ""}fragCoord ${x + 0.5}, ${options.height - y - 0.5}`);
    const fromGpu = typeof gpu.value === "string" ? [] : [row("GPU", gpu.value)];
    this.element.replaceChildren(caption, ...fromGpu, row("CPU", cpu.value));
    this.element.hidden = !this.place;
  }
}
