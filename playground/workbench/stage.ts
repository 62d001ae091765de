import type { PictureNeeds } from "isoshade";
import { trackCanvas } from "isoshade/regl";
import { button, h, menu, messageOf } from "../dom.js";
import type { Params, Sketch } from "../sketch.js";
import { Camera } from "./camera.js";
import { Clock } from "./clock.js";
import { Cpu } from "./cpu.js";
import { Gpu } from "./gpu.js";
import { Inspector } from "./inspector.js";
import { ADVANCE, CENTRE, TURN, ZOOM } from "./look.js";
import { Orbit } from "./orbit.js";
import { paint, paintBitmap } from "./paint.js";
import type { Refusal } from "./painter.js";
import { Progress } from "./progress.js";
import { coarsened, Resolution } from "./resolution.js";
import { segments } from "./segments.js";
import type { Shot } from "./shot.js";
import { type Drawn, excuseFor, VIEWS, type View, Views } from "./views.js";

const SIZES = ["Fit", "32×32", "128×128", "256×256", "512×512", "1024×1024", "1280×720", "1920×1080"];

/** A frame that has run this long gives way to one with newer params, or a newer pan or zoom. */
const PATIENCE_MILLISECONDS = 1000;

/** A scene is at rest when it has not been moved for this long. */
const REST_MILLISECONDS = 250;

const paramsOf = ({ options }: Shot): string => JSON.stringify(options.params);

/** Draws the current sketch in the chosen view, whenever something that it reads has changed. Workers do the drawing. */
export class Stage {
  private readonly gpuCanvas = h("canvas", { className: "gpu", tabIndex: 0, role: "img" });
  private readonly cpuCanvas = h("canvas", { className: "cpu", "aria-hidden": "true" });
  private readonly gpu = new Gpu(() => this.invalidate());
  /** For what a drag waits on. It is never given a full frame. */
  private readonly quickCpu = new Cpu();
  private readonly views = new Views(this.gpu, this.quickCpu);
  private resolution = new Resolution();
  private readonly tracker = trackCanvas(this.gpuCanvas);
  private readonly orbit: Orbit = new Orbit(
    this.quickCpu,
    () => this.sketch && this.shot(this.sketch),
    () => {
      this.camera.show();
      if (this.camera.isMoved) this.invalidate();
    },
    () => {
      this.camera.show();
      this.follow();
    },
  );
  readonly camera = new Camera(this.gpuCanvas, this.orbit, () => this.follow());
  readonly clock = new Clock(() => this.invalidate());
  private readonly inspector = new Inspector(this.gpuCanvas, this.gpu, () =>
    this.sketch && !this.moving ? this.shot(this.sketch, "distance") : undefined,
  );
  private readonly sizeMenu = menu("Size", SIZES, () => this.resize());
  private readonly viewSwitch = segments("View", VIEWS, (view) => {
    this.view = view;
    this.orbit.showField(view === "Field");
    this.camera.show();
    this.startOver();
  });
  private readonly note = h("output", { className: "note" });
  private readonly force = Object.assign(
    button("Use the GPU anyway", () => {
      this.forced = this.sketch?.graph;
      this.say("");
      this.startOver();
    }),
    { hidden: true, title: "The browser may stand still until the driver is done" },
  );
  private readonly progress = new Progress();
  private readonly sheet = h("div", { className: "sheet" }, this.cpuCanvas, this.gpuCanvas);
  readonly toolbar = h("div", { className: "toolbar" }, this.viewSwitch, this.sizeMenu);
  readonly element = h(
    "div",
    { className: "stage" },
    this.toolbar,
    h(
      "div",
      { className: "easel" },
      this.sheet,
      this.camera.hint,
      this.camera.resetButton,
      this.inspector.element,
      this.progress.element,
    ),
    h(
      "div",
      { className: "scrubbers" },
      h("div", { className: "remarks" }, this.note, this.force),
      this.orbit.element,
      this.clock.element,
    ),
  );

  private view: View = "GPU";
  sketch?: Sketch;
  /** The graph that the user wants on the GPU, however large. */
  private forced?: string;
  /** Until the sketch's first frame, who to tell how that went. */
  private debut?: { readonly resolve: () => void; readonly reject: (error: unknown) => void };
  /** The frame that the workers have, unless it has been overtaken. */
  private drawing?: Shot;
  private drawingSince = 0;
  /** While a scene is being moved, the timer that brings it to rest. */
  private moving?: ReturnType<typeof setTimeout>;
  /** Whether the last frame to be asked for was coarse. */
  private isCoarse = false;
  private isStale = false;
  private isScheduled = false;
  private isExpecting = false;

  constructor(private readonly paramsFor: (needs: PictureNeeds) => Params) {
    new ResizeObserver(() => this.invalidate()).observe(this.sheet);
    addEventListener("resize", () => this.invalidate());
    this.gpuCanvas.addEventListener("pointermove", () => this.sketch?.needs.readsMouse && this.invalidate());
    this.gpu.start();
  }

  invalidate(): void {
    this.isStale = true;
    this.schedule();
  }

  /** Says whether code is running that may bring another sketch. */
  expect(isExpecting: boolean): void {
    this.isExpecting = isExpecting;
    this.showProgress();
  }

  /** Puts a sketch on the stage. The promise settles as its first frame does, and never if another comes first. */
  show(sketch: Sketch): Promise<void> {
    if (sketch.graph !== this.sketch?.graph) this.retire();
    [this.sketch, this.isStale] = [sketch, true];
    this.orbit.survey();
    return new Promise((resolve, reject) => {
      this.debut = { resolve, reject };
      this.advance();
    });
  }

  /** Takes the sketch off the stage. What is on the canvas is veiled until the next has been drawn. */
  clear(): void {
    this.retire();
    this.sheet.classList.add("veiled");
  }

  /** What is in view now. The field is drawn as contours, but inspected as a distance. */
  shot(sketch: Sketch, field: "field" | "distance" = "field"): Shot {
    const { zoom, centre, isMoved } = this.camera;
    const still = this.view === "Field" ? field : "plain";
    const shown = this.tracker.frame();
    const [width, height] = this.fixedSize ?? [Math.max(shown.width, 1), Math.max(shown.height, 1)];
    const mouse = [(shown.mouse[0] / shown.width) * width || 0, (shown.mouse[1] / shown.height) * height || 0];
    const { turn, advance } = this.orbit;
    const params = {
      ...this.paramsFor(sketch.needs),
      [ZOOM]: zoom,
      [CENTRE]: centre,
      [TURN]: turn,
      [ADVANCE]: advance,
    };
    return {
      sketch,
      look: isMoved ? `${still} moved` : still,
      options: { width, height, mouse, params, time: this.clock.time },
      isForced: sketch.graph === this.forced,
      coarseness: 1,
    };
  }

  /** Follows a move of the view. A scene that is slow to draw does so in coarse frames, until it comes to rest. */
  private follow(): void {
    this.invalidate();
    if (!this.orbit.hasCamera) return;
    clearTimeout(this.moving);
    this.moving = setTimeout(() => {
      this.moving = undefined;
      if (this.isCoarse) this.invalidate();
      else this.inspector.refresh();
    }, REST_MILLISECONDS);
    this.inspector.overtake();
    const { drawing } = this;
    if (drawing?.coarseness === 1 && this.resolution.coarsenessFor(drawing.options) > 1) this.abandon();
  }

  private get fixedSize(): number[] | undefined {
    return this.sizeMenu.value === "Fit" ? undefined : this.sizeMenu.value.split("×").map(Number);
  }

  private resize(): void {
    const size = this.fixedSize;
    this.sheet.classList.toggle("fixed", size !== undefined);
    this.sheet.classList.toggle("coarse", (size?.[0] ?? Infinity) <= 256);
    this.sheet.style.setProperty("--aspect", size ? `${size[0] / size[1]}` : "");
    this.startOver();
  }

  /** Most sketches are drawn too soon to need a veil, so an outdated frame gets one only with the word of progress. */
  private retire(): void {
    this.sketch = this.debut = undefined;
    this.overtake();
    this.sheet.classList.add("outdated");
    this.say("");
  }

  /** For a change that should not wait for a slow frame to end. */
  private startOver(): void {
    this.overtake();
    this.sheet.classList.add("outdated");
    this.invalidate();
  }

  /** The pace so far says little of what comes next: another picture, view or size, or a frame that ran late. */
  private overtake(): void {
    this.resolution = new Resolution();
    this.abandon();
  }

  private abandon(): void {
    this.drawing = undefined;
    this.views.overtake();
    this.inspector.overtake();
    this.showProgress();
  }

  /** A still picture asks for no frames, so the page can idle. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    requestAnimationFrame(() => {
      this.isScheduled = false;
      this.advance();
    });
  }

  private advance(): void {
    if (this.clock.tick(this.sketch?.needs.isAnimated ?? false)) this.invalidate();
    if (!this.isStale || !this.sketch) return;
    // A coarse frame is slow only while it compiles, which the next would have to do again.
    if (this.drawing?.coarseness === 1 && paramsOf(this.drawing) !== paramsOf(this.shot(this.sketch))) {
      if (performance.now() - this.drawingSince > PATIENCE_MILLISECONDS) this.overtake();
      else this.schedule();
    }
    if (!this.drawing) this.redraw(this.sketch);
  }

  private async redraw(sketch: Sketch): Promise<void> {
    const [full, { debut }] = [this.shot(sketch), this];
    const shot =
      this.moving && this.orbit.hasCamera ? { ...full, coarseness: this.resolution.coarsenessFor(full.options) } : full;
    this.isCoarse = shot.coarseness > 1;
    [this.drawing, this.drawingSince, this.isStale] = [shot, performance.now(), false];
    this.showProgress();
    const isWanted = (): boolean => this.drawing === shot;
    try {
      const drawn = await this.views.draw(this.view, shot, (refusal) => {
        if (isWanted()) this.excuse(refusal);
        return isWanted();
      });
      if (!isWanted()) return;
      if (drawn) {
        this.resolution.learn(coarsened(shot.options, shot.coarseness), performance.now() - this.drawingSince);
        this.present(drawn);
        debut?.resolve();
      } else this.isStale = true;
    } catch (error) {
      if (!isWanted()) return;
      this.say(messageOf(error));
      // A sketch is not at fault if only its field is past a limit.
      if (debut === this.debut && shot.look.startsWith("plain")) debut?.reject(error);
      else if (debut === this.debut) debut?.resolve();
    }
    this.drawing = undefined;
    this.showProgress();
    if (this.isStale) this.schedule();
  }

  /** The CPU's first frame may take a while, so the reason for it comes ahead. */
  private excuse(refusal: Refusal): void {
    if (this.note.value === "") this.say(excuseFor(refusal), refusal);
    if (refusal !== "absent") return;
    for (const radio of this.viewSwitch.querySelectorAll("input")) {
      radio.disabled = radio.value === "GPU" || radio.value === "Difference";
      if (radio.value === "CPU" && this.view !== "Field") radio.checked = true;
    }
  }

  private showProgress(): void {
    if (this.isExpecting) this.progress.start("Running the code…");
    else if (this.drawing) this.progress.start("Drawing…");
    else this.progress.end();
  }

  /** A screen reader would say the same note again at every frame. */
  private say(note: string, refusal?: Refusal): void {
    if (this.note.value !== note) this.note.value = note;
    this.force.hidden = refusal !== "large" && refusal !== "slow";
  }

  private present({ image, note, refusal }: Drawn): void {
    this.sheet.classList.remove("veiled", "outdated");
    this.sheet.classList.toggle("by-cpu", "data" in image);
    this.say(note, refusal);
    if ("data" in image) paint(this.cpuCanvas, image);
    else paintBitmap(this.gpuCanvas, image);
    this.inspector.refresh();
  }
}
