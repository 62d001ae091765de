import { LIMITS, type RenderOptions } from "isoshade";
import { download, h, messageOf, openDialog } from "../dom.js";
import { Cpu } from "./cpu.js";
import { paint } from "./paint.js";
import type { Shot } from "./shot.js";

/** Up to this many pixels, the proof is the very image that will be saved. Past it, it is the same view at this size. */
const MOST_PROOF_PIXELS = 2 ** 21;

/** The same frame at another size. */
function resized(options: RenderOptions, width: number, height: number): RenderOptions {
  const [x, y] = options.mouse ?? [0, 0];
  return { ...options, width, height, mouse: [(x * width) / options.width, (y * height) / options.height] };
}

/** Asks for a size, shows the frame at it, and saves that as a PNG. The CPU draws it, so no driver limits the size. */
export function savePNG({ sketch, look, options }: Shot, name: string): HTMLDialogElement {
  const side = (value: number): HTMLInputElement =>
    h("input", { type: "number", min: "1", max: `${LIMITS.side}`, required: true, value: `${value}` });
  const [width, height, status] = [side(options.width), side(options.height), h("output")];
  const [prover, saver] = [new Cpu(), new Cpu()];
  const canvas = h("canvas", { role: "img", "aria-label": "What will be saved" });
  const proof = h("div", { className: "proof" }, canvas);
  const save = h("button", { className: "primary" }, "Save");
  const form = h("form", { className: "row" }, h("label", {}, "Width", width), h("label", {}, "Height", height), save);
  const dialog = openDialog("Save a PNG", "small", proof, form, status);
  dialog.addEventListener("close", () => {
    prover.stop();
    saver.stop();
  });
  width.focus();

  let edits = 0;
  async function prove(): Promise<void> {
    const edit = ++edits;
    proof.classList.add("veiled");
    if (!form.checkValidity()) return;
    const size = [width.valueAsNumber, height.valueAsNumber];
    const scale = Math.min(Math.sqrt(MOST_PROOF_PIXELS / (size[0] * size[1])), 1);
    const [across, down] = size.map((length) => Math.max(Math.round(length * scale), 1));
    try {
      const image = (await prover.ask(sketch, "render", look, resized(options, across, down)))?.value;
      if (!image || edit !== edits) return;
      paint(canvas, image);
      proof.style.setProperty("--aspect", `${across / down}`);
      proof.classList.toggle("coarse", Math.max(across, down) <= 256);
      proof.classList.remove("veiled");
      if (!save.disabled) status.value = "";
    } catch (error) {
      status.value = messageOf(error);
    }
  }
  form.oninput = prove;
  prove();

  form.onsubmit = async (event) => {
    event.preventDefault();
    [status.value, save.disabled] = ["Drawing…", true];
    try {
      const png = await saver.ask(sketch, "png", look, resized(options, width.valueAsNumber, height.valueAsNumber));
      if (png) download(`${name}.png`, png.value as Uint8Array<ArrayBuffer>);
      dialog.close();
    } catch (error) {
      [status.value, save.disabled] = [messageOf(error), false];
    }
  };
  return dialog;
}
