import { h } from "../dom.js";
import type { Cpu } from "./cpu.js";
import { rangeInput } from "./scale.js";
import type { Shot } from "./shot.js";

/** As shares of the distance from the eye to its target. The default camera has its solid within about half of this. */
const SLICES = { low: -0.5, high: 0.5, step: 0.005 };

/** How far a picture's cameras are turned, and where its field is sliced. A flat picture has neither. */
export class Orbit {
  hasCamera = false;
  private hasSlice = false;
  private isFieldShown = false;
  private angles = [0, 0];
  private pitchRange = [-Math.PI, Math.PI];
  private graph?: string;
  private surveys = 0;
  private readonly slider = rangeInput(SLICES, 0);
  readonly element = h("label", { className: "slice", hidden: true }, "Slice", this.slider);

  constructor(
    private readonly cpu: Cpu,
    /** What is in view now. */
    private readonly current: () => Shot | undefined,
    /** Called when `hasCamera` or `advance` may have changed with the picture. */
    private readonly onNews: () => void,
    onSlice: () => void,
  ) {
    this.slider.oninput = onSlice;
  }

  /** Radians to the right and up. It is kept while an edit makes the picture flat. */
  get turn(): number[] {
    return this.hasCamera ? this.angles : [0, 0];
  }

  get advance(): number {
    return this.element.hidden ? 0 : this.slider.valueAsNumber;
  }

  /** The pitch stops where the cameras do, so a drag back moves them at once. */
  turnBy([right, up]: readonly number[]): void {
    const [[yaw, pitch], [low, high]] = [this.angles, this.pitchRange];
    const within = (angle: number): number => Math.min(Math.max(angle, low), high);
    this.angles = [(yaw + right) % (2 * Math.PI), within(within(pitch) + up)];
    // The time or a param may have moved the cameras.
    this.measure();
  }

  reset(): void {
    [this.angles, this.slider.valueAsNumber] = [[0, 0], 0];
  }

  showField(isShown: boolean): void {
    this.isFieldShown = isShown;
    this.element.hidden = !(isShown && this.hasSlice);
  }

  /** Finds out whether the sketch in view has a camera, and whether its field is seen through one. */
  async survey(): Promise<void> {
    const sketch = this.current()?.sketch;
    if (!sketch || sketch.graph === this.graph) return;
    this.graph = sketch.graph;
    const survey = ++this.surveys;
    // Only a worker can be sure, but most graphs need not start one.
    if (!sketch.graph.includes("viewpoint")) return this.settle(false, false);
    // The stage reports whatever cannot be drawn.
    const ask = async (look: "plain" | "distance") =>
      survey === this.surveys ? this.cpu.ask(sketch, "hasCamera", look, undefined).catch(() => undefined) : undefined;
    const [plain, distance] = [await ask("plain"), await ask("distance")];
    if (plain?.value) await this.measure();
    if (survey === this.surveys) this.settle(Boolean(plain?.value), Boolean(distance?.field && distance.value));
  }

  private settle(hasCamera: boolean, hasSlice: boolean): void {
    if (hasCamera === this.hasCamera && hasSlice === this.hasSlice) return;
    [this.hasCamera, this.hasSlice] = [hasCamera, hasSlice];
    this.showField(this.isFieldShown);
    this.onNews();
  }

  private async measure(): Promise<void> {
    const shot = this.current();
    const answer =
      shot && (await this.cpu.ask(shot.sketch, "pitchRange", "plain", shot.options).catch(() => undefined));
    if (answer?.value.every(Number.isFinite)) this.pitchRange = answer.value;
  }
}
