import type { Glyph } from "fontkit";
import { cached } from "../collections.js";
import type { Float } from "../dsl/expression/expr.js";
import { numbersIn } from "../dsl/language/numbers.js";
import { type Contour, placed } from "../dsl/library/paths/arc.js";
import { boundaryOf } from "../dsl/library/paths/boundary.js";
import { fitted } from "../dsl/library/paths/fit.js";
import { readPathData } from "../dsl/library/paths/path-data.js";
import { decoding, type Font } from "./font.js";

/** How far arcs may stray from a glyph's curves, in ems. Small text needs fewer, but never strays by a unit of the font. */
export const toleranceAt = (size: Float): number => Math.min(Math.max(4e-5 / (numbersIn(size)?.[0] ?? 1), 4e-5), 4e-4);

/** Gives the edge of each glyph, in ems. */
export function glyphReader(caller: string, { face, name }: Font, tolerance: number): (glyph: Glyph) => Contour[] {
  const known = new Map<number, Contour[]>();
  function read(glyph: Glyph): Contour[] {
    const letters = JSON.stringify(String.fromCodePoint(...glyph.codePoints));
    const data = decoding(caller, `glyph for ${letters}`, () => glyph.path.toSVG());
    if (data === "" && glyph.advanceWidth > 0 && /[\p{L}\p{N}\p{So}]/u.test(letters))
      throw new Error(
        `${caller}: ${name} has no outline for ${letters}, as in a font of coloured pictures. Pass a font that has one.`,
      );
    const contours = fitted(readPathData(`${caller}: a glyph`, data), tolerance * face.unitsPerEm);
    const scale = 1 / face.unitsPerEm;
    return boundaryOf(`${caller}: a glyph`, placed(contours, [scale, scale], [0, 0]), "nonzero", tolerance / 4);
  }
  return (glyph) => cached(known, glyph.id, () => read(glyph));
}
