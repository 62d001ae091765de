import highlighter from "highlight.js/lib/core";
import glsl from "highlight.js/lib/languages/glsl";
import { type Precision, TARGETS, type TargetName, targetInfo } from "isoshade";
import { button, copy, download, h, menu, messageOf } from "../dom.js";
import type { Params, Sketch } from "../sketch.js";
import { Cpu } from "./cpu.js";

highlighter.registerLanguage("glsl", glsl);

/** Longer code would hold the page up while it was coloured. */
const MOST_HIGHLIGHTED = 100_000;

/** The picture comes first, and the code once the typing pauses. */
const DELAY_MILLISECONDS = 200;

/** The generated code, for a chosen target and precision. */
export class CodePanel {
  private readonly cpu = new Cpu();
  private readonly target = menu("Target", TARGETS, () => this.write());
  private readonly precision = menu("Precision", ["exact", "native"], () => {
    this.preferred = this.precision.value;
    this.write();
  });
  private preferred = "exact";
  private readonly code = h("pre", { tabIndex: 0, "aria-label": "Generated code" });
  private readonly copyButton: HTMLButtonElement = button("Copy", () => copy(this.text, this.copyButton));
  private readonly downloadButton = button("Download", () =>
    download(`${this.subject?.name}.${targetInfo(this.target.value as TargetName).extension}`, this.text),
  );
  readonly element = h(
    "section",
    { className: "code" },
    h(
      "div",
      { className: "toolbar" },
      h("h2", {}, "Export"),
      this.target,
      this.precision,
      h("span", { className: "gap" }),
      this.copyButton,
      this.downloadButton,
    ),
    this.code,
  );
  private subject?: { readonly sketch: Sketch; readonly params: Params; readonly name: string };
  private text = "";
  private timer?: ReturnType<typeof setTimeout>;

  show(sketch: Sketch, params: Params, name: string): void {
    this.subject = { sketch, params, name };
    this.setReady(false);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), DELAY_MILLISECONDS);
  }

  clear(): void {
    this.subject = undefined;
    this.setReady(false);
    this.code.replaceChildren();
  }

  /** Until the code is that of the current picture and menus, it cannot be taken. */
  private setReady(isReady: boolean): void {
    this.copyButton.disabled = this.downloadButton.disabled = !isReady;
  }

  private async write(): Promise<void> {
    const { subject } = this;
    if (!subject) return;
    const target = this.target.value as TargetName;
    this.precision.disabled = !targetInfo(target).canBeExact;
    this.precision.value = this.precision.disabled ? "native" : this.preferred;
    const precision = this.precision.value as Precision;
    const isCurrent = (): boolean =>
      subject === this.subject && target === this.target.value && precision === this.precision.value;
    this.setReady(false);
    try {
      const { sketch, params, name } = subject;
      const text = await this.cpu.ask(sketch, "code", "plain", {
        target,
        precision,
        params,
        name,
        state: sketch.state,
      });
      if (text === undefined || !isCurrent()) return;
      this.text = text;
      // The highlighter escapes what it is given.
      if (text.length < MOST_HIGHLIGHTED) this.code.innerHTML = highlighter.highlight(text, { language: "glsl" }).value;
      else this.code.textContent = text;
      this.setReady(true);
    } catch (error) {
      if (isCurrent()) this.code.replaceChildren(h("span", { className: "refusal" }, messageOf(error)));
    }
  }
}
