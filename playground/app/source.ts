import { h } from "../dom.js";
import type { Failure } from "../sketch.js";
import type { Editor } from "./editor.js";

/** The source: in a plain text area at once, and in the full editor when that has loaded. */
export class SourcePane implements Editor {
  private readonly plain = h("textarea", { spellcheck: false, "aria-label": "Source" });
  readonly element = h("section", { className: "source" }, this.plain);
  private editor?: Editor;
  private failure?: Failure;

  constructor(private readonly onEdit: (text: string) => void) {
    this.plain.oninput = () => onEdit(this.plain.value);
  }

  async upgrade(): Promise<void> {
    const { createEditor } = await import("./monaco.js");
    const { value, selectionStart } = this.plain;
    const cursor = document.activeElement === this.plain ? selectionStart : undefined;
    this.plain.remove();
    this.editor = createEditor(this.element, value, cursor, this.onEdit);
    this.editor.mark(this.failure);
  }

  open(text: string): void {
    this.plain.value = text;
    this.editor?.open(text);
  }

  mark(failure?: Failure): void {
    this.failure = failure;
    this.editor?.mark(failure);
  }

  goTo(line: number): void {
    this.editor?.goTo(line);
  }
}
