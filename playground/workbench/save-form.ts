import { LIMITS, type PictureNeeds, type RenderOptions } from "isoshade";
import { FILE_LIMITS } from "../../src/formats/limits.js";
import type { Format } from "../../src/formats/plan.js";
import { parseLevels } from "../../src/vector/levels.js";
import { h } from "../dom.js";
import type { Request } from "./files.js";
import type { Look } from "./look.js";

type Setting = "frames" | "fps" | "depth" | "bleed" | "spread" | "unit" | "levels";

/** What Save offers: each kind's file name ends in `ending`. */
const KINDS = {
  PNG: { format: "png", ending: ".png", settings: ["depth", "bleed"] },
  GIF: { format: "gif", ending: ".gif", settings: ["frames", "fps"] },
  APNG: { format: "apng", ending: ".apng", settings: ["frames", "fps", "bleed"] },
  "Sprite sheet": { format: "sheet", ending: "-sheet.png", settings: ["frames", "fps", "depth", "bleed"] },
  "Distance texture": { format: "png", ending: "-distance.png", settings: ["spread", "depth"] },
  SVG: { format: "svg", ending: ".svg", settings: ["unit", "levels"] },
} satisfies Record<string, { format: Format | "svg"; ending: string; settings: Setting[] }>;

/** For a picture that moves, but has no loop: three seconds. */
const USUAL_FRAMES = 90;

const number = (value: number | "", max: number, more: Partial<HTMLInputElement> = {}): HTMLInputElement =>
  h("input", { type: "number", min: "1", max: `${max}`, required: value !== "", value: `${value}`, ...more });

const choice = (...names: string[]): HTMLSelectElement =>
  h("select", {}, ...names.map((name) => h("option", {}, name)));

/** The fields of Save, of which it shows those that the chosen format has. */
export class SaveForm {
  readonly element = h("fieldset", { className: "fields" });
  private readonly kind = choice(...Object.keys(KINDS));
  private readonly width: HTMLInputElement;
  private readonly height: HTMLInputElement;
  private readonly inputs = {
    frames: number("", FILE_LIMITS.frames, { placeholder: "1 loop" }),
    fps: number(30, 1000, { min: "0.1", step: "any" }),
    spread: number(8, LIMITS.side),
    unit: choice("px", "mm"),
    levels: h("input", { placeholder: "none, or 0.1:0.9:0.1" }),
    depth: choice("8", "16"),
    bleed: h("input", { type: "checkbox", checked: true }),
  } satisfies Record<Setting, HTMLElement>;

  constructor(
    private readonly frame: RenderOptions,
    { isAnimated, period }: PictureNeeds,
  ) {
    const { inputs } = this;
    [this.width, this.height] = [number(frame.width, LIMITS.side), number(frame.height, LIMITS.side)];
    if (isAnimated && !period) Object.assign(inputs.frames, { value: USUAL_FRAMES, required: true, placeholder: "" });
    const fields = {
      Format: this.kind,
      Width: this.width,
      Height: this.height,
      Unit: inputs.unit,
      Frames: inputs.frames,
      "Per second": inputs.fps,
      Spread: inputs.spread,
      Bits: inputs.depth,
      "Contour levels": inputs.levels,
      "Bleed colour into transparent pixels": inputs.bleed,
    };
    for (const [text, input] of Object.entries(fields)) {
      input.ariaLabel = text;
      this.element.append(h("label", {}, text, input));
    }
    this.element.oninput = () => this.showSettings();
    this.showSettings();
  }

  get ending(): string {
    return this.chosen.ending;
  }

  get tracesLevels(): boolean {
    return this.has("levels") && this.inputs.levels.value.trim() !== "";
  }

  /** What is wrong with the first field that the browser finds fault with. */
  get complaint(): string | undefined {
    const field = this.element.querySelector<HTMLInputElement>("input:invalid");
    return field ? `${field.ariaLabel}: ${field.validationMessage}` : undefined;
  }

  /** The look to save, given the one in view. The Field view has no shapes to trace or to measure, and levels are of a float. */
  lookFor(shown: Look): Look {
    if (!this.has("spread") && !this.has("levels")) return shown;
    return shown.replace(/^\w+/, this.tracesLevels ? "distance" : "plain") as Look;
  }

  /** It throws if the levels cannot be read. A still is the frame in view, and an animation starts at 0. */
  get request(): Request {
    const { frame, inputs } = this;
    const { format } = this.chosen;
    const [width, height] = [this.width.valueAsNumber, this.height.valueAsNumber];
    const [x, y] = frame.mouse ?? [0, 0];
    const resized = { ...frame, width, height, mouse: [(x * width) / frame.width, (y * height) / frame.height] };
    if (format === "svg") {
      const size = this.isOnPaper ? ({ width: `${width}mm`, height: `${height}mm` } as const) : {};
      return {
        ...resized,
        svg: { ...size, levels: this.tracesLevels ? parseLevels(inputs.levels.value) : undefined },
      };
    }
    const numberIn = (setting: Setting): number | undefined =>
      (this.has(setting) && Number(inputs[setting].value)) || undefined;
    const file = {
      format,
      time: format === "png" ? frame.time : 0,
      frames: numberIn("frames"),
      fps: numberIn("fps"),
      depth: numberIn("depth") as 8 | 16 | undefined,
      bleed: inputs.bleed.checked,
    };
    return { ...resized, file, spread: numberIn("spread") };
  }

  focus(): void {
    this.width.focus();
  }

  private get chosen() {
    return KINDS[this.kind.value as keyof typeof KINDS];
  }

  private get isOnPaper(): boolean {
    return this.has("unit") && this.inputs.unit.value === "mm";
  }

  private has(setting: Setting): boolean {
    return (this.chosen.settings as Setting[]).includes(setting);
  }

  private showSettings(): void {
    for (const [setting, input] of Object.entries(this.inputs))
      (input.parentElement as HTMLElement).hidden = input.disabled = !this.has(setting as Setting);
    for (const side of [this.width, this.height]) side.step = this.isOnPaper ? "any" : "1";
  }
}
