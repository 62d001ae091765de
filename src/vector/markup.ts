import { type Curve, fit } from "./fit.js";
import type { Page } from "./page.js";
import { meanWidth, type Point, type Polyline } from "./points.js";

// Only numbers are ever written, so there is nothing to escape.

type Attributes = Readonly<Record<string, string | number | false>>;

/** The lines of an element. An attribute that is false is left out. */
export function element(name: string, attributes: Attributes, children?: readonly string[]): string[] {
  const listed = Object.entries(attributes).map(([key, value]) => (value === false ? "" : ` ${key}="${value}"`));
  const opening = `<${name}${listed.join("")}`;
  return children ? [`${opening}>`, ...children.map((line) => `  ${line}`), `</${name}>`] : [`${opening}/>`];
}

/** A length in pixels, in the file's unit. */
export const lengthOn = ({ scale }: Page, pixels: number): number => Number((pixels * scale).toPrecision(6));

export const opacityOf = (opacity: number): number | false => opacity < 1 && Number(opacity.toPrecision(3));

function commandsOf({ start, pieces, isClosed }: Curve, written: (point: Point) => string): string {
  const drawn = isClosed && pieces.at(-1)?.length === 1 ? pieces.slice(0, -1) : pieces;
  const commands = drawn.map((piece) => (piece.length === 1 ? "L" : "C") + piece.map(written).join(" "));
  return `M${written(start)}${commands.join("")}${isClosed ? "Z" : ""}`;
}

export function pathData(lines: readonly Polyline[], { scale, tolerance }: Page): string {
  const digits = Math.max(Math.ceil(-Math.log10((tolerance * scale) / 10)), 0);
  const written = (point: Point): string => point.map((value) => Number((value * scale).toFixed(digits))).join(" ");
  return lines.map((line) => commandsOf(fit(line, tolerance), written)).join("");
}

/** The two sides of a thin band are fitted more closely, or they could cross. */
export const outlineData = (loops: readonly Polyline[], page: Page): string =>
  pathData(loops, { ...page, tolerance: Math.min(Math.max(meanWidth(loops) / 4, page.tolerance / 3), page.tolerance) });

export function documentOf(page: Page, children: readonly string[]): string {
  const [width, height] = [lengthOn(page, page.width), lengthOn(page, page.height)];
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    width: width + page.unit,
    height: height + page.unit,
    viewBox: `0 0 ${width} ${height}`,
  };
  return `${element("svg", attributes, children).join("\n")}\n`;
}
