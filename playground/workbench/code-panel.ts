import highlighter from "highlight.js/lib/core";
import glsl from "highlight.js/lib/languages/glsl";
import { type Precision, TARGETS, type TargetName, targetInfo } from "isoshade";
import { button, copy, download, h, menu, messageOf } from "../dom.js";
import type { Params, Sketch } from "../sketch.js";
import { Cpu } from "./cpu.js";
import type { Export } from "./export.js";
import { segments } from "./segments.js";
import { wgsl } from "./wgsl-grammar.js";

highlighter.registerLanguage("glsl", glsl);
highlighter.registerLanguage("wgsl", wgsl);

/** Longer code would hold the page up while it was coloured. */
const MOST_HIGHLIGHTED = 40_000;

/** Longer code would hold it up while it was laid out. */
const MOST_SHOWN = 100_000;

/** The start of a long text, in whole lines, with a word on the rest. */
function abridged(text: string): string {
  if (text.length <= MOST_SHOWN) return text;
  const end = text.lastIndexOf("\n", MOST_SHOWN) + 1;
  const rest = (text.length - end).toLocaleString("en");
  return `${text.slice(0, end)}\n… and ${rest} more characters. Copy and Download give them all.`;
}

/** The picture comes first, and the code once the typing pauses. */
const DELAY_MILLISECONDS = 200;

/** The most that the code waits for a picture that is being drawn. */
const HELD_MILLISECONDS = 2000;

/** The generated code, for a chosen target and precision. */
export class CodePanel {
  private readonly cpu = new Cpu();
  private readonly target = menu("Target", TARGETS, () => this.write());
  private readonly precision = menu("Precision", ["exact", "native"], () => {
    this.preferred = this.precision.value as Precision;
    this.write();
  });
  /** Until the user chooses, each target has its own default. */
  private preferred?: Precision;
  private wantsVertex = false;
  private readonly stages = segments("Shader", ["Fragment", "Vertex"], (stage) => {
    this.wantsVertex = stage === "Vertex";
    this.present();
  });
  private readonly advice = h("p", { className: "advice", hidden: true });
  private readonly code = h("pre", { tabIndex: 0, "aria-label": "Generated code" });
  private readonly copyButton: HTMLButtonElement = button("Copy", () => copy(this.text, this.copyButton));
  private readonly downloadButton = button("Download", () => {
    download(this.fileName, this.text);
    const { data } = this.written ?? {};
    if (data && !this.isVertex) download(`${this.subject?.name}.data.png`, data as Uint8Array<ArrayBuffer>);
  });
  private readonly actions = h("div", { className: "row" }, this.copyButton, this.downloadButton);
  readonly element = h(
    "section",
    { className: "code" },
    h("div", { className: "toolbar" }, h("h2", {}, "Export"), this.target, this.precision, this.stages, this.actions),
    this.advice,
    this.code,
  );
  private subject?: { readonly sketch: Sketch; readonly params: Params; readonly name: string };
  private written?: Export;
  private timer?: ReturnType<typeof setTimeout>;

  /** With `isHeld`, the cores are left to the picture until `release`. */
  show(sketch: Sketch, params: Params, name: string, isHeld = false): void {
    this.subject = { sketch, params, name };
    // To grey the buttons would repaint the page, and the driver would do that before it compiled.
    if (isHeld) this.actions.inert = true;
    else this.setReady(false);
    this.writeIn(isHeld ? HELD_MILLISECONDS : DELAY_MILLISECONDS);
  }

  release(): void {
    if (this.timer) this.writeIn(DELAY_MILLISECONDS);
  }

  clear(): void {
    this.subject = this.written = undefined;
    this.cpu.overtake();
    this.setReady(false);
    this.code.replaceChildren();
    this.advice.hidden = true;
  }

  private get isVertex(): boolean {
    return this.wantsVertex && Boolean(this.written?.vertex);
  }

  private get text(): string {
    return this.written?.[this.isVertex ? "vertex" : "fragment"] ?? "";
  }

  private get fileName(): string {
    const { extension } = targetInfo(this.target.value as TargetName);
    return `${this.subject?.name}.${this.isVertex ? (extension === "fsh" ? "vsh" : "vert") : extension}`;
  }

  /** Until the code is that of the current picture and menus, it cannot be taken. */
  private setReady(isReady: boolean): void {
    this.copyButton.disabled = this.downloadButton.disabled = !isReady;
    this.actions.inert = false;
  }

  private writeIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.write();
    }, milliseconds);
  }

  private async write(): Promise<void> {
    const { subject } = this;
    const target = this.target.value as TargetName;
    const { canBeExact, precision: usual } = targetInfo(target);
    const precision = canBeExact ? (this.preferred ?? usual) : "native";
    Object.assign(this.precision, { disabled: !canBeExact, value: precision });
    if (!subject) return;
    const isCurrent = (): boolean =>
      subject === this.subject && target === this.target.value && precision === this.precision.value;
    this.setReady(false);
    try {
      const { sketch, params, name } = subject;
      const answer = await this.cpu.ask(sketch, "code", "plain", {
        target,
        precision,
        params,
        name,
        state: sketch.state,
      });
      if (!answer || !isCurrent()) return;
      const written = answer.value;
      this.written = written;
      this.stages.hidden = !written.vertex;
      Object.assign(this.advice, { hidden: !written.advice, textContent: written.advice });
      this.present();
      this.setReady(true);
    } catch (error) {
      if (!isCurrent()) return;
      this.written = undefined;
      this.stages.hidden = this.advice.hidden = true;
      this.code.replaceChildren(h("span", { className: "refusal" }, messageOf(error)));
    }
  }

  private present(): void {
    const { text } = this;
    const language = targetInfo(this.target.value as TargetName).isWGSL ? "wgsl" : "glsl";
    // The highlighter escapes what it is given.
    if (text.length < MOST_HIGHLIGHTED) this.code.innerHTML = highlighter.highlight(text, { language }).value;
    else this.code.textContent = abridged(text);
  }
}
