import type { Image } from "isoshade";
import { Cpu } from "./cpu.js";
import { difference } from "./difference.js";
import type { Gpu } from "./gpu.js";
import type { Answer } from "./jobs.js";
import type { Refusal } from "./painter.js";
import { coarsened } from "./resolution.js";
import type { Shot } from "./shot.js";

export const VIEWS = ["GPU", "CPU", "Difference", "Field"] as const;
export type View = (typeof VIEWS)[number];

const NO_FIELD = "There is no field to show: fill or stroke a shape, or export a float.";

const EXCUSES: Readonly<Record<Refusal, string>> = {
  absent: "This browser has no WebGL2",
  lost: "The GPU is away for the moment",
  large: "This shader is slow to compile",
  slow: "This picture is slow on a software driver",
};

/** Why the CPU stands in, in words for the user. */
export const excuseFor = (refusal: Refusal): string => `${EXCUSES[refusal]}, so the CPU is drawing.`;

/** What a view has to show: a bitmap from the GPU or the CPU's bytes, and a remark. */
export interface Drawn {
  readonly image: ImageBitmap | Image;
  readonly note: string;
  readonly refusal?: Refusal;
}

/** Draws each view, on the CPU where the GPU will not. */
export class Views {
  private readonly cpu = new Cpu();

  /** `quick` draws the coarse frames, which would otherwise wait for a full one to be given up. */
  constructor(
    private readonly gpu: Gpu,
    private readonly quick: Cpu,
  ) {}

  /**
   * It gives nothing if it is overtaken. `onRefusal` is called before the CPU stands in, which may take a while, and
   * says whether the frame is still wanted.
   */
  async draw(view: View, shot: Shot, onRefusal: (refusal: Refusal) => boolean): Promise<Drawn | undefined> {
    const { sketch, look, options, isForced, coarseness } = shot;
    const frame = coarsened(options, coarseness);
    const render = () => (coarseness > 1 ? this.quick : this.cpu).ask(sketch, "render", look, frame);
    const ifWanted = <Reply extends Answer<unknown>>(answer?: Reply): Reply | undefined =>
      typeof answer?.value !== "string" || onRefusal(answer.value as Refusal) ? answer : undefined;
    if (view === "CPU") {
      const cpu = await render();
      return cpu && { image: cpu.value, note: "" };
    }
    if (view === "Difference") {
      const reading = this.gpu.ask(sketch, "read", look, { ...frame, isForced });
      const [gpu, cpu] = await Promise.all([reading.then(ifWanted), render()]);
      if (!gpu || !cpu) return undefined;
      if (typeof gpu.value === "string") return { image: cpu.value, note: excuseFor(gpu.value), refusal: gpu.value };
      const [image, note] = difference(gpu.value, cpu.value);
      return { image, note };
    }
    const gpu = ifWanted(await this.gpu.ask(sketch, "draw", look, { ...options, isForced, coarseness }));
    if (!gpu) return undefined;
    const hint = view === "Field" && !gpu.field ? NO_FIELD : "";
    if (typeof gpu.value !== "string") return { image: gpu.value, note: hint };
    const cpu = await render();
    return cpu && { image: cpu.value, note: hint || excuseFor(gpu.value), refusal: gpu.value };
  }

  /** Gives up the frame that is being drawn. */
  overtake(): void {
    this.gpu.overtake();
    this.cpu.overtake();
  }
}
