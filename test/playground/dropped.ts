import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readSVG } from "isoshade/svg";
import { readFont, text } from "isoshade/text";
import { ROOT } from "../support/cli.js";

const svg = Buffer.from(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><style>path{fill:teal}</style><path d="M1 1H8L4 8Z"/></svg>',
);
const font = readFileSync(join(ROOT, "node_modules/@fontsource/lobster/files/lobster-latin-400-normal.woff2"));
const { picture, shape } = await readSVG(svg);

/** A file's name and bytes, the button that shows code for it, and what that code draws. */
export const DROPPED = [
  ["mon écu.svg", svg, "Use it as a shape", picture.over(shape.shadow()).over("white")],
  [
    "Lobster.woff2",
    font,
    "Show the code",
    text("Hello", { font: await readFont(font) })
      .fill("tomato")
      .over("white"),
  ],
];
