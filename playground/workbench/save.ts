import type { Image } from "isoshade";
import { button, download, h, messageOf, openDialog } from "../dom.js";
import { Cpu } from "./cpu.js";
import { paint } from "./paint.js";
import { SaveForm } from "./save-form.js";
import type { Shot } from "./shot.js";

/** Up to this many pixels, the proof is the very image that will be saved. Past it, it is the same view at this size. */
const MOST_PROOF_PIXELS = 2 ** 21;

/** A message as a sentence, without the name of a function that the user never called. */
const explain = (error: unknown): string =>
  messageOf(error).replace(/^(?:Save|toSVG|distanceMap): (.)/, (_, first: string) => first.toUpperCase());

/** An SVG is shown as the browser draws it. */
async function elementFor(image: Image | Blob): Promise<HTMLElement> {
  const about = { role: "img", "aria-label": "What will be saved" };
  if (!(image instanceof Blob)) {
    const canvas = h("canvas", about);
    paint(canvas, image);
    return canvas;
  }
  const drawing = h("img", { ...about, src: URL.createObjectURL(image) });
  await drawing.decode().finally(() => URL.revokeObjectURL(drawing.src));
  return drawing;
}

/** Asks for a format and a size, shows the frame in them, and saves the file. The CPU draws it, so no driver limits the size. */
export function openSave({ sketch, look: shown, options }: Shot, name: string): HTMLDialogElement {
  const fields = new SaveForm(options, sketch.needs);
  const [prover, saver] = [new Cpu(), new Cpu()];
  const [proof, status] = [h("div", { className: "proof" }), h("output")];
  const bar = h("progress", { hidden: true, "aria-label": "Saving" });
  const cancel = Object.assign(
    button("Cancel", () => saver.stop()),
    { hidden: true },
  );
  const save = h("button", { className: "primary" }, "Save");
  const form = h(
    "form",
    {},
    fields.element,
    h("div", { className: "row" }, bar, h("span", { className: "gap" }), cancel, save),
  );
  const dialog = openDialog("Save a file", "small", proof, form, status);
  dialog.addEventListener("close", () => {
    prover.stop();
    saver.stop();
  });
  fields.focus();

  function say(text: string, isFailure = false): void {
    status.value = text;
    status.classList.toggle("failed", isFailure);
  }

  let edits = 0;
  async function prove(): Promise<void> {
    const edit = ++edits;
    proof.classList.add("veiled");
    prover.overtake();
    const { complaint } = fields;
    say(complaint ?? "", true);
    if (complaint) return;
    try {
      const { request } = fields;
      const { width, height } = request;
      const scale = Math.min(Math.sqrt(MOST_PROOF_PIXELS / (width * height)), 1);
      const answer = (await prover.ask(sketch, "proof", fields.lookFor(shown), { ...request, scale }))?.value;
      const image = answer && (await elementFor(answer.image));
      if (!image || edit !== edits) return;
      proof.replaceChildren(image);
      proof.style.setProperty("--aspect", `${width / height}`);
      proof.classList.toggle("coarse", Math.max(width, height) <= 256);
      proof.classList.toggle("on-paper", fields.tracesLevels);
      proof.classList.remove("veiled");
      say(answer.note);
    } catch (error) {
      if (edit === edits) say(explain(error), true);
    }
  }
  form.oninput = prove;
  prove();

  function showSaving(isSaving: boolean): void {
    fields.element.disabled = save.hidden = isSaving;
    bar.hidden = cancel.hidden = !isSaving;
    bar.removeAttribute("value");
    (isSaving ? cancel : save).focus();
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    showSaving(true);
    try {
      const file = await saver.ask(sketch, "file", fields.lookFor(shown), fields.request, (done) =>
        Object.assign(bar, { value: done }),
      );
      if (!file) return;
      download(name + fields.ending, file.value);
      dialog.close();
    } catch (error) {
      say(explain(error), true);
    } finally {
      showSaving(false);
    }
  };
  return dialog;
}
