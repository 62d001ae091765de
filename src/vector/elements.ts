import type { Float } from "../dsl/expression/expr.js";
import { hexOf } from "../hex.js";
import type { Fill, Layer } from "./layers.js";
import { element, lengthOn, opacityOf, outlineData, pathData } from "./markup.js";
import { HAIR, intersectionOf } from "./masks.js";
import { type Page, pastPage } from "./page.js";
import { penLines } from "./pen.js";
import { type Field, mapped, type Polyline, trimmed } from "./points.js";
import { trace } from "./trace.js";

/** Traces layers and levels into the elements of one page. */
export class Elements {
  private clips = 0;

  constructor(
    private readonly page: Page,
    private readonly compile: (field: Float) => Field,
    /** Called after each fill or level. */
    private readonly onTraced: () => void,
  ) {}

  ofLayers(layers: readonly Layer[]): string[] {
    return layers.flatMap((layer) => {
      if ("layers" in layer) return element("g", { opacity: opacityOf(layer.opacity) }, this.ofLayers(layer.layers));
      const lines = this.ofFill(layer);
      this.onTraced();
      return lines;
    });
  }

  /** One path for each level that the value reaches. */
  ofLevels(regions: ReadonlyMap<number, Field>, ink: Fill, width: number): string[] {
    const paths = [...regions].flatMap(([level, field]) => {
      const lines = this.zerosOf(field);
      this.onTraced();
      return lines.length > 0 ? element("path", { "data-level": level, d: pathData(lines, this.page) }) : [];
    });
    return element("g", this.penOf(ink, width), paths);
  }

  private zerosOf(field: Field): Polyline[] {
    const { page } = this;
    const below = trace(field, page, 1);
    // Nothing is below the floor of a clamped value, but that floor has an edge.
    const loops =
      below.length > 0
        ? below
        : trace(
            mapped(field, (value) => value || -HAIR),
            page,
            1,
          );
    // A line along the page's very edge is kept, to whichever side it was rounded.
    const past = mapped(this.beyond(0), (value) => (Math.abs(value) < page.tolerance / 10 ? 0 : value));
    return loops.flatMap((loop) => trimmed(loop, past));
  }

  private ofFill(fill: Fill): string[] {
    const { page } = this;
    const paint = { fill: hexOf(fill.rgb), "fill-opacity": opacityOf(fill.opacity) };
    if (fill.regions.length === 0)
      return element("rect", { width: lengthOn(page, page.width), height: lengthOn(page, page.height), ...paint });
    const stroke = this.ofStroke(fill);
    if (stroke) return stroke;
    const loops = trace(this.compile(intersectionOf(fill.regions)), page);
    return loops.length > 0 ? element("path", { ...paint, d: outlineData(loops, page) }) : [];
  }

  /** A stroke as the lines that a pen follows, if that looks the same. */
  private ofStroke(fill: Fill): string[] | undefined {
    const { page } = this;
    const band = fill.regions.find(({ stroke }) => stroke);
    if (!band?.stroke) return undefined;
    const [field, { halfWidth }] = [this.compile(band.stroke.field), band.stroke];
    if (halfWidth === 0) return [];
    const outline = trace(
      mapped(field, (value) => Math.abs(value) - halfWidth),
      page,
      halfWidth + 2,
    );
    const whole = penLines({ field, halfWidth, outline }, page);
    if (!whole) return undefined;
    const others = fill.regions.filter((region) => region !== band);
    const clip = others.length > 0 ? this.compile(intersectionOf(others)) : undefined;
    // A plotter knows nothing of clips, so the lines stop where their ink can no longer show.
    const lines = whole.flatMap((line) => trimmed(line, this.beyond(halfWidth, clip)));
    if (lines.length === 0) return [];
    const path = { ...this.penOf(fill, 2 * halfWidth), d: pathData(lines, page) };
    const isCut = clip && outline.some(({ points }) => clip(points.flat()).some((value) => value > 0));
    if (!isCut) return element("path", path);
    const id = `clip${++this.clips}`;
    const window = element("path", { d: outlineData(trace(clip, page), page) });
    return [...element("clipPath", { id }, window), ...element("path", { "clip-path": `url(#${id})`, ...path })];
  }

  /** How much further than `margin` a point is outside the page, or a clip. */
  private beyond(margin: number, clip?: Field): Field {
    return (coordinates) =>
      (clip?.(coordinates) ?? new Float32Array(coordinates.length / 2).fill(-Infinity)).map(
        (value, at) => Math.max(value, pastPage(this.page, coordinates[2 * at], coordinates[2 * at + 1])) - margin,
      );
  }

  private penOf({ rgb, opacity }: Fill, width: number): Record<string, string | number | false> {
    return {
      fill: "none",
      stroke: hexOf(rgb),
      "stroke-opacity": opacityOf(opacity),
      "stroke-width": lengthOn(this.page, width),
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    };
  }
}
