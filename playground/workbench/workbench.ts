import { isArtwork, isFont } from "../../src/sources/dropped-files.js";
import { button, h, messageOf } from "../dom.js";
import type { NoticeOptions } from "../notices.js";
import type { Failure, Params, Sketch } from "../sketch.js";
import { NO_IMAGE, showSketchFor } from "./artwork.js";
import { CodePanel } from "./code-panel.js";
import { decodeImage } from "./images.js";
import { openSave } from "./save.js";
import { Settings } from "./settings.js";
import { type Given, Shelf, type Slot } from "./shelf.js";
import { Stage } from "./stage.js";

/** What the page around a workbench wants to hear of. */
export interface Listeners {
  readonly onParams?: () => void;
  /** With no file, the texture's image was removed. */
  readonly onImage?: (name: string, file?: File) => void;
  /** With nothing, the failure is over. */
  readonly onFailure?: (failure?: Failure) => void;
  readonly onGoTo?: (line: number) => void;
  readonly onNotice: (message: string, options?: NoticeOptions) => void;
}

/** A sketch, and the code that gave it. */
interface Good {
  readonly sketch: Sketch;
  readonly source: string;
}

/** Sorts names by where a source first quotes them, and failing that by the alphabet. */
function orderIn(source: string): (a: string, b: string) => number {
  const placeOf = (name: string): number =>
    Math.min(...[..."\"'`"].map((quote) => source.indexOf(quote + name + quote)).filter((at) => at >= 0));
  return (a, b) => placeOf(a) - placeOf(b) || a.localeCompare(b);
}

/** The textures that a source seems to read, for when it does not run. */
const texturesIn = (source: string): string[] =>
  [...source.matchAll(/\btexture\(\s*(["'`])([^"'`\n]+)\1/g)].map(([, , name]) => name);

/** Everything but the source: the views, the controls and the generated code. */
export class Workbench {
  private name = "picture";
  private readonly settings = new Settings(
    () => {
      this.stage.invalidate();
      this.showCode();
      this.listeners.onParams?.();
    },
    (name, file) => (file ? this.takeImages([file], name) : this.setImage(name)),
  );
  private readonly stage: Stage = new Stage((needs) => this.settings.valuesFor(needs.params));
  private readonly codePanel = new CodePanel();
  readonly problem = h("div", { className: "problem", role: "alert", hidden: true });
  readonly element = h("section", { className: "workbench" }, this.stage.element, this.settings.element);
  readonly code = this.codePanel.element;
  private shelf = new Shelf();
  /** The last good sketch of this document. */
  private last?: Good;
  /** The last to have been drawn, which comes back if `last` cannot be. */
  private drawn?: Good;
  /** While the code has an error, the textures that it names. */
  private awaited: readonly string[] = [];
  /** The code as it last ran or failed, if the page has it. */
  private source = "";

  constructor(private readonly listeners: Listeners) {
    this.stage.toolbar.append(
      h("span", { className: "gap" }),
      button("Save…", () => this.save()),
    );
    // Left to itself, a browser would leave the page to show a dropped file.
    for (const name of ["dragover", "drop"] as const) {
      addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          event.stopPropagation();
          if (name === "drop") this.takeImages([...event.dataTransfer.files]);
        },
        true,
      );
    }
  }

  /** The controls' values, in the form that `load` takes back. */
  get params(): Params {
    return this.settings.all;
  }

  rename(name: string): void {
    this.name = name || "picture";
    if (this.last) this.showCode();
  }

  /** Starts on another document. The last picture stays until that one has run. */
  async load(params: Params, files: ReadonlyMap<string, File> = new Map()): Promise<void> {
    const shelf = new Shelf();
    [this.shelf, this.last, this.drawn, this.awaited] = [shelf, undefined, undefined, []];
    this.settings.load(params);
    this.stage.camera.reset();
    for (const [name, file] of files) {
      const given = await this.decode(file);
      if (given) shelf.set(name, given);
    }
  }

  /** Says that code is running, until the next `show`. */
  expect(): void {
    this.stage.expect(true);
  }

  /** Shows a sketch, or why there is none. In that case the last good picture stays. `source` sets the controls' order. */
  show(outcome: Sketch | Failure, source = ""): void {
    if (!this.last) this.stage.clock.restart();
    [this.awaited, this.source] = [texturesIn(source), source];
    if ("failure" in outcome)
      this.report({ failure: String(outcome.failure), line: Number(outcome.line) || undefined });
    else this.attempt({ sketch: outcome, source });
    this.stage.expect(false);
  }

  private async attempt(good: Good): Promise<void> {
    const { shelf } = this;
    try {
      const drawing = this.stageSketch(good);
      this.awaited = [];
      this.report();
      await drawing;
    } catch (error) {
      if (shelf !== this.shelf) return;
      this.last = this.drawn;
      this.restage();
      // If newer code has failed meanwhile, that is the problem to show.
      const isLatest = good.source === this.source;
      if (isLatest || !this.last) this.report({ failure: messageOf(error) });
    }
  }

  /** The controls and the code follow at once. The promise is that of the first frame. */
  private stageSketch(good: Good): Promise<void> {
    const { sketch, source } = good;
    const inOrder = orderIn(source);
    const slots = this.shelf.slotsFor(sketch.needs.textures.toSorted(inOrder), sketch.textures);
    const textures = Object.fromEntries(slots.map(({ name, pixels }) => [name, pixels]));
    const params = sketch.needs.params.toSorted((a, b) => inOrder(a.name, b.name));
    this.settings.show(params, [...slots, ...this.shelf.unusedBeside(slots)]);
    this.last = good;
    const drawing = this.stage.show({ ...sketch, textures });
    this.showCode(true);
    return drawing.then(() => {
      this.codePanel.release();
      if (good === this.last) this.drawn = good;
    });
  }

  private restage(): void {
    if (this.last) this.stageSketch(this.last).catch((error) => this.listeners.onNotice(messageOf(error)));
  }

  private report(failure?: Failure): void {
    const { line = 0 } = failure ?? {};
    const parts = [
      ...(line ? [button(`Line ${line}`, () => this.listeners.onGoTo?.(line))] : []),
      h("span", {}, failure?.failure),
    ];
    this.problem.hidden = !failure;
    // A screen reader would say the same message again at every key.
    if (!failure || this.problem.textContent !== parts.map((part) => part.textContent).join(""))
      this.problem.replaceChildren(...parts);
    this.listeners.onFailure?.(failure);
    if (this.last) return;
    this.stage.clear();
    this.settings.show([], []);
    this.codePanel.clear();
  }

  private showCode(isHeld = false): void {
    const { sketch } = this.stage;
    if (sketch) this.codePanel.show(sketch, this.settings.valuesFor(sketch.needs.params), this.name, isHeld);
  }

  /** The time stands still meanwhile, so the frame that is saved is the one in view. */
  private save(): void {
    const { stage } = this;
    if (!stage.sketch || stage.clock.isHeld) return;
    stage.clock.isHeld = true;
    openSave(stage.shot(stage.sketch), this.name).addEventListener("close", () => {
      stage.clock.isHeld = false;
    });
  }

  /** It gives nothing for a file that cannot be read, and tells the user why. */
  private decode(file: File): Promise<Given | undefined> {
    if (isFont(file.name)) return Promise.resolve({ image: NO_IMAGE, file });
    return decodeImage(file).then(
      (image) => ({ image, file }),
      (error) => void this.listeners.onNotice(messageOf(error)),
    );
  }

  private async takeImages(files: readonly File[], key?: string): Promise<void> {
    const { shelf } = this;
    const taken = (await Promise.all(files.map((file) => this.decode(file)))).filter((given) => given !== undefined);
    if (shelf !== this.shelf) return;
    const isForCode = ({ file: { name } }: Given): boolean =>
      isFont(name) || (key === undefined && isArtwork(name) && (shelf.has(name) || this.source.includes(name)));
    for (const given of taken.filter(isForCode)) {
      this.setImage(given.file.name, given);
      if (!this.source.includes(given.file.name))
        this.announce(given.file, `Read it with readFile("${given.file.name}").`);
    }
    const images = taken.filter((given) => !isForCode(given));
    const drawn = this.last?.sketch.needs.textures ?? [];
    const names =
      this.awaited.length > 0 ? [...new Set(this.awaited)] : drawn.toSorted(orderIn(this.last?.source ?? ""));
    const slots = (): Slot[] => shelf.slotsFor(names, this.last?.sketch.textures ?? {});
    const readable = images.map(({ file }) => file);
    const keys = key === undefined ? shelf.keysFor(readable, slots()) : [key];
    for (const [at, given] of images.entries()) {
      this.setImage(keys[at], given);
      const taker = slots().find((slot) => slot.key === keys[at])?.name;
      if (taker !== undefined && drawn.includes(taker)) continue;
      const next =
        taker === undefined
          ? `Read it with texture("${keys[at]}").sample(uv).`
          : `It will be texture("${taker}") once the code runs.`;
      this.announce(given.file, next);
    }
  }

  private announce(file: File, next: string): void {
    const label = isFont(file.name) ? "Show the code" : "Use it as a shape";
    const action = isArtwork(file.name) ? ([label, () => showSketchFor(file)] as const) : undefined;
    this.listeners.onNotice(`${file.name} is ready. ${next}`, { action });
  }

  /** While the code has an error, the last good picture takes the change, and the error stays. */
  private setImage(key: string, given?: Given): void {
    if (given) this.shelf.set(key, given);
    else this.shelf.delete(key);
    this.listeners.onImage?.(key, given?.file);
    this.restage();
  }
}
