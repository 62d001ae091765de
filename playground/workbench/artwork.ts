import type { Image } from "isoshade";
import { isFont } from "../../src/sources/dropped-files.js";
import { button, copy, h, openDialog } from "../dom.js";

/** A sketch that draws a dropped SVG or font. */
function sketchFor({ name }: File): string {
  const read = `await readFile(${JSON.stringify(name)})`;
  const lines = isFont(name)
    ? [
        `import { readFont, text } from "isoshade/text";`,
        "",
        `const font = await readFont(${read});`,
        "",
        `export default text("Hello", { font }).fill("tomato").over("white");`,
      ]
    : [
        `import { readSVG } from "isoshade/svg";`,
        "",
        `const { picture, shape } = await readSVG(${read});`,
        "",
        'export default picture.over(shape.shadow()).over("white");',
      ];
  return [`import { readFile } from "node:fs/promises";`, ...lines, ""].join("\n");
}

export function showSketchFor(file: File): void {
  const code = sketchFor(file);
  const copier: HTMLButtonElement = button("Copy", () => copy(code, copier), "primary");
  openDialog(
    file.name,
    "small",
    h("pre", { className: "sample", tabIndex: 0 }, code),
    h("div", { className: "row" }, copier),
  );
}

/** A font is kept among the images, though no texture is given it. */
export const NO_IMAGE: Image = { width: 1, height: 1, data: new Uint8ClampedArray(4) };
