import type { Element } from "@xmldom/xmldom";
import type { Vec4 } from "../dsl/expression/expr.js";
import { arcsOf, type Box, boxOf, type Contour } from "../dsl/library/paths/arc.js";
import { fitted, roughSize } from "../dsl/library/paths/fit.js";
import { placing } from "../dsl/library/paths/from-data.js";
import { readPathData } from "../dsl/library/paths/path-data.js";
import {
  asSubpaths,
  composed,
  determinantOf,
  IDENTITY,
  type Matrix,
  mapped,
  matrixOf,
  numbersOf,
  ontoBox,
  stretchOf,
} from "./matrix.js";
import { channelsOf, type Flat, gradientPaint, numberOf } from "./paints.js";
import { clipped, type Region, rectangle, regionOf, TOLERANCE, unionOf } from "./regions.js";
import type { Simplified } from "./simplify.js";
import { dashed, type Nib, strokeOutline } from "./stroker.js";
import { childrenOf } from "./xml.js";

/** An area and its paint. Strokes are outlined, and clips are cut from it. */
export interface Fill {
  readonly region: Region;
  readonly paint: Flat | Vec4;
}

/** Parts that are drawn together, and then faded or masked as one. */
export interface Group {
  readonly parts: readonly Part[];
  readonly opacity: number;
  readonly mask?: { readonly parts: readonly Part[]; readonly isAlpha: boolean };
}

export type Part = Fill | Group;

/** Where an element is drawn: the map from its parent's coordinates to `position`, and what it is cut to. */
interface Context {
  readonly space: Matrix;
  readonly clip?: Region;
}

const subpathsOf = (path: Element) => readPathData("readSVG: a path", path.getAttribute("d") ?? "");

const within = (region: Region, clip?: Region): Region => (clip ? clipped(region, clip) : region);

/** The box of an element's geometry, in its own coordinates. */
function ownBox(element: Element): Box {
  const contoursOf = (each: Element, space: Matrix): Contour[] =>
    each.localName === "path"
      ? mapped(subpathsOf(each), space, 1e-4 * roughSize(subpathsOf(each)) * stretchOf(space))
      : childrenOf(each).flatMap((child) => contoursOf(child, composed(space, matrixOf(child))));
  return boxOf(arcsOf(contoursOf(element, IDENTITY)));
}

/** The coordinates that a gradient, a clip or a mask is in, when it is used by an element. */
function spaceFor(user: Element, space: Matrix, units: string | null): Matrix {
  return units === "objectBoundingBox" ? composed(space, ontoBox(ownBox(user))) : space;
}

function strokeOf(path: Element, space: Matrix): Region {
  const nib: Nib = {
    halfWidth: numberOf(path, "stroke-width", 1) / 2,
    miterLimit: numberOf(path, "stroke-miterlimit", 4),
    cap: (path.getAttribute("stroke-linecap") ?? "butt") as Nib["cap"],
    join: (path.getAttribute("stroke-linejoin") ?? "miter") as Nib["join"],
  };
  const [tolerance, pattern] = [TOLERANCE / stretchOf(space), numbersOf(path, "stroke-dasharray")];
  const lines = fitted(subpathsOf(path), tolerance).flatMap((contour) =>
    pattern.length > 0 ? dashed(contour, pattern, numberOf(path, "stroke-dashoffset", 0)) : contour,
  );
  return regionOf(mapped(asSubpaths(strokeOutline(lines, nib, tolerance / 4)), space, TOLERANCE));
}

const areaOf = (path: Element, space: Matrix, rule: string): Region =>
  regionOf(mapped(subpathsOf(path), space, TOLERANCE), path.getAttribute(rule) === "evenodd" ? "evenodd" : "nonzero");

const isShown = (element: Element): boolean => (element.getAttribute("visibility") ?? "visible") === "visible";

/** What a file paints, in order, and in the units of `position`. */
export function sceneOf({ root, byId, alphaMasks }: Simplified): Part[] {
  const linkedBy = (element: Element, name: string): Element | undefined => {
    const [, id] = /^url\(#(.*)\)$/.exec(element.getAttribute(name) ?? "") ?? [];
    return id === undefined ? undefined : byId.get(id);
  };

  /** What an element is cut to, by its own clip and by those around it. */
  function clipOf(element: Element, space: Matrix, outer?: Region, user = element): Region | undefined {
    const clip = linkedBy(element, "clip-path");
    if (!clip) return outer;
    function areasIn(parent: Element, around: Matrix, cut?: Region): Region[] {
      return childrenOf(parent).flatMap((child) => {
        const own = composed(around, matrixOf(child));
        const inner = clipOf(child, own, cut);
        if (child.localName !== "path") return areasIn(child, own, inner);
        return isShown(child) ? [within(areaOf(child, own, "clip-rule"), inner)] : [];
      });
    }
    const inner = spaceFor(user, composed(space, matrixOf(clip)), clip.getAttribute("clipPathUnits"));
    return within(unionOf(areasIn(clip, inner)), clipOf(clip, space, outer, user));
  }

  function fillsOf(path: Element, { space, clip }: Context): Fill[] {
    const order = path.getAttribute("paint-order") === "stroke" ? ["stroke", "fill"] : ["fill", "stroke"];
    return order.flatMap((name) => {
      const [colour, opacity] = [path.getAttribute(name) ?? "none", numberOf(path, `${name}-opacity`, 1)];
      if (colour === "none" || opacity === 0) return [];
      const region = within(name === "fill" ? areaOf(path, space, "fill-rule") : strokeOf(path, space), clip);
      const gradient = linkedBy(path, name);
      const units = gradient?.getAttribute("gradientUnits") ?? "objectBoundingBox";
      const paint = gradient
        ? gradientPaint(gradient, spaceFor(path, space, units), opacity)
        : [...channelsOf(colour), opacity];
      return region.length > 0 ? { region, paint } : [];
    });
  }

  function masked(parts: Part[], element: Element, space: Matrix, user = element): Part[] {
    const mask = linkedBy(element, "mask");
    if (!mask || parts.length === 0) return parts;
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => numberOf(mask, name, 0));
    const frame = spaceFor(user, space, mask.getAttribute("maskUnits") ?? "objectBoundingBox");
    const clip = regionOf(mapped(asSubpaths(rectangle([x, y, x + width, y + height])), frame, TOLERANCE));
    const own = partsIn(mask, { space: spaceFor(user, space, mask.getAttribute("maskContentUnits")), clip });
    const isAlpha = alphaMasks.has(mask.getAttribute("id") as string);
    return own.length > 0 ? masked([{ parts, opacity: 1, mask: { parts: own, isAlpha } }], mask, space, user) : [];
  }

  function partsOf(element: Element, outer: Context): Part[] {
    const space = composed(outer.space, matrixOf(element));
    if (!determinantOf(space) || element.localName === "defs") return [];
    const context = { space, clip: clipOf(element, space, outer.clip) };
    if (element.localName === "path") return isShown(element) ? fillsOf(element, context) : [];
    const [parts, opacity] = [masked(partsIn(element, context), element, space), numberOf(element, "opacity", 1)];
    return opacity === 1 ? parts : parts.length > 0 && opacity > 0 ? [{ parts, opacity }] : [];
  }

  const partsIn = (parent: Element, context: Context): Part[] =>
    childrenOf(parent).flatMap((child) => partsOf(child, context));

  const [x, y, width, height] = numbersOf(root, "viewBox");
  const [[scaleX, scaleY], shift] = placing([x, y, x + width, y + height]);
  const [right, top] = [(width * scaleX) / 2, (height * scaleX) / 2];
  return partsIn(root, { space: [scaleX, 0, 0, scaleY, ...shift], clip: rectangle([-right, -top, right, top]) });
}
