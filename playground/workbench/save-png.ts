import { LIMITS } from "isoshade";
import { download, h, messageOf, openDialog } from "../dom.js";
import { Cpu } from "./cpu.js";
import type { Shot } from "./shot.js";

/** Asks for a size, and saves what is in view as a PNG. The CPU draws it, so no driver limits the size. */
export function savePNG({ sketch, look, options }: Shot, name: string): void {
  const side = (value: number): HTMLInputElement =>
    h("input", { type: "number", min: "1", max: `${LIMITS.side}`, required: true, value: `${value}` });
  const [width, height, status, cpu] = [side(options.width), side(options.height), h("output"), new Cpu()];
  const save = h("button", { className: "primary" }, "Save");
  const form = h("form", { className: "row" }, h("label", {}, "Width", width), h("label", {}, "Height", height), save);
  const dialog = openDialog("Save a PNG", "small", form, status);
  dialog.addEventListener("close", () => cpu.stop());
  width.focus();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    const [x, y] = options.mouse ?? [0, 0];
    const mouse = [(x * size.width) / options.width, (y * size.height) / options.height];
    [status.value, save.disabled] = ["Drawing…", true];
    try {
      const bytes = await cpu.ask(sketch, "png", look, { ...options, ...size, mouse });
      if (bytes) download(`${name}.png`, bytes as Uint8Array<ArrayBuffer>);
      dialog.close();
    } catch (error) {
      [status.value, save.disabled] = [messageOf(error), false];
    }
  };
}
