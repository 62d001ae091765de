import { prepareRaw } from "../cpu-ref/prepare.js";
import { Probe } from "../cpu-ref/probe.js";
import type { Float } from "../dsl/expression/expr.js";
import type { ImageOptions } from "../runtime/frame.js";
import type { Page } from "./page.js";
import type { Field } from "./points.js";

/** The pixels in one unit of `position`. */
export const unitOf = ({ width, height }: Page): number => Math.min(width, height) / 2;

/** A float as a function of the page's pixels. Of the frame's params, it is given only those that it reads. */
export function compiled(value: Float, page: Page, frame: ImageOptions): Field {
  const prepared = prepareRaw("toSVG", value, "position");
  const params = Object.entries(frame.params ?? {}).filter(([name]) => prepared.needs.params.has(name));
  const probe = new Probe(prepared, "position", 2, { ...frame, params: Object.fromEntries(params) });
  const [{ width, height }, unit] = [page, unitOf(page)];
  return (coordinates) => {
    const [points, values] = [new Float32Array(coordinates.length), new Float32Array(coordinates.length / 2)];
    for (let at = 0; at < points.length; at += 2) {
      points[at] = (coordinates[at] - width / 2) / unit;
      points[at + 1] = (height / 2 - coordinates[at + 1]) / unit;
    }
    probe.run(points, values);
    return values;
  };
}
