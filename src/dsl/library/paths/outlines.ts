import {
  cached,
  type Float,
  float,
  HUGE,
  LIMITS,
  type Lipschitz,
  lookUp,
  loop,
  MOST_TRUSTED,
  once,
  toColumns,
  type Vec2,
  vec2,
} from "../../language/index.js";
import { FAR } from "../sdf/edges.js";
import type { Geometry } from "../sdf/primitive.js";
import { type Arc, arcsOf, boxOf, type Contour, onGrid, sizeOfBox } from "./arc.js";
import { arcField, lineField } from "./arc-field.js";
import { cellsOf, packedRuns, RUN } from "./cells.js";
import { hullOf } from "./hull.js";
import type { Cell } from "./quarters.js";

/** What is inside some closed contours: where they wind, or where they wind an odd number of times. Open ones have none. */
export type Inside = "nonzero" | "evenodd" | "none";

/** The distance from a point to the outline with some number. */
export type OutlineField = (index: Float, p: Vec2) => Float;

/** With no more arcs than this, every pixel looks at them all. */
const MOST_UNLISTED = 16;

/** The numbers that cells may take for each arc. The first keeps a thousand arcs within a shader's own text. */
const budgetFor = (arcs: number): number => (arcs <= 1024 ? 4 : 8) * arcs - 4;

/** Arcs as a table holds them. Straight ones are a user's own points, which may be of any size. */
function stored(arcs: readonly Arc[], isCurved: boolean): Arc[] {
  const round = isCurved ? onGrid : Math.fround;
  return arcs.map(({ x0, y0, x1, y1, bulge }) => ({
    x0: round(x0),
    y0: round(y0),
    x1: round(x1),
    y1: round(y1),
    bulge: onGrid(bulge),
  }));
}

const hasCurves = (arcs: readonly Arc[]): boolean => arcs.some(({ bulge }) => bulge !== 0);

/** `nearest` holds the least squared distance, and the winding number. */
function signed({ x: squared, y: winding }: Vec2, inside: Inside): Float {
  const distance = squared.sqrt().named("gap");
  if (inside === "none") return distance;
  return (inside === "evenodd" ? winding.mul(0.5).fract() : winding).equal(0).select(distance, distance.neg());
}

const nearer = (soFar: Vec2, edge: Vec2): Vec2 => vec2(soFar.x.min(edge.x), soFar.y.add(edge.y));

const fieldFor = (arcs: readonly Arc[]): ((p: Vec2, a: Vec2, b: Vec2, bulge: Float) => Vec2) =>
  hasCurves(arcs) ? arcField : (p, a, b) => lineField(p, a, b);

function everyArc(name: string, arcs: readonly Arc[], inside: Inside): (p: Vec2) => Float {
  if (arcs.length === 0) return () => float(FAR);
  const table = toColumns(
    `${name}Edges`,
    stored(arcs, hasCurves(arcs)).map(({ x0, y0, x1, y1, bulge }) => [x0, y0, x1, y1, bulge]),
  );
  return (p) => {
    const { nearest } = loop(arcs.length, { nearest: vec2(FAR * FAR, 0) }, ({ nearest }, i) => {
      const [x0, y0, x1, y1, bulge] = table.map((column) => lookUp(column, i));
      return { nearest: nearer(nearest, fieldFor(arcs)(p, vec2(x0, y0), vec2(x1, y1), bulge)) };
    });
    return signed(nearest, inside);
  };
}

/**
 * Lays trees out as one column. A link above zero is the place of four more, and one below zero that of a list: its
 * winding number, and then each run as first × RUN + length, the last of them negated.
 */
function layOut(roots: readonly Cell[], hasWindings: boolean) {
  const [numbers, lists] = [[0], new Map<string, number>()];
  const most = { depth: 0, arcs: 0 };
  function linkTo({ quarters, arcs, winding, depth }: Cell): number {
    if (quarters) return numbers.push(...quarters.map(linkTo)) - 4;
    [most.depth, most.arcs] = [Math.max(most.depth, depth), Math.max(most.arcs, arcs.length)];
    const runs = packedRuns(arcs).map(
      ([first, length], at, all) => (first * RUN + length) * (at + 1 < all.length ? 1 : -1),
    );
    const list = [hasWindings ? winding : 0, ...runs];
    return cached(lists, list.join(), () => list.length - numbers.push(...list));
  }
  return { links: roots.map(linkTo), numbers, most };
}

/**
 * The fields of some outlines, none of them empty, which share their tables. A point's cost follows the arcs near it. Past
 * the `horizon` a distance has the right sign, but may be too large.
 */
export function outlineFields(
  name: string,
  outlines: readonly (readonly Contour[])[],
  inside: Inside,
  horizon = Infinity,
): OutlineField {
  // An arc ends at the next row's point, so each contour has one more row, which no list names.
  const rows: Arc[] = [];
  const isCurved = hasCurves(arcsOf(outlines.flat()));
  const numbered = outlines.map((contours) =>
    contours.flatMap(({ arcs }) => {
      const numbers = stored(arcs, isCurved).map((arc) => rows.push(arc) - 1);
      const { x1, y1 } = rows[rows.length - 1];
      rows.push({ x0: x1, y0: y1, x1, y1, bulge: 0 });
      return numbers;
    }),
  );
  if (rows.length > LIMITS.pathArcs)
    throw new RangeError(
      `The ${name} takes ${rows.length} of at most ${LIMITS.pathArcs} arcs. Draw it in several parts.`,
    );
  const roots = numbered.map((arcs) =>
    cellsOf(rows, arcs, budgetFor(arcs.length) * (horizon < Infinity ? 3 : 1), horizon),
  );
  const { links, numbers, most } = layOut(roots, inside !== "none");
  const [xs, ys, bulges] = toColumns(
    `${name}Points`,
    rows.map(({ x0, y0, bulge }) => [x0, y0, bulge]),
  );
  const [cells] = toColumns(
    `${name}Cells`,
    numbers.map((number) => [number]),
  );
  const headers = toColumns(
    `${name}Roots`,
    roots.map(({ centre, half }, at) => [...centre, half, links[at]]),
  );
  const field = fieldFor(rows);
  const pointAt = (row: Float): Vec2 => vec2(lookUp(xs, row), lookUp(ys, row));

  function cellAt(index: Float, p: Vec2): { link: Float; centre: Vec2 } {
    const [x, y, half, link] = headers.map((column) => lookUp(column, index));
    return loop(
      most.depth,
      { link, centre: vec2(x, y), halfSide: half },
      ({ link, centre, halfSide }) => {
        const quarter = p.step(centre).named("quarter");
        return {
          link: lookUp(
            cells,
            link
              .max(0)
              .add(quarter.dot([1, 2]))
              .named("place"),
          ),
          centre: centre.add(quarter.sub(0.5).mul(halfSide)),
          halfSide: halfSide.mul(0.5),
        };
      },
      { until: ({ link }) => link.lessThan(0) },
    );
  }

  return (index, p) => {
    const { link, centre } = cellAt(index, p);
    const list = link.abs().named("list");
    const passes = (point: Vec2): Float => float(point.x.greaterThan(centre.x).and(p.y.greaterThanEqual(point.y)));
    const start = { nearest: vec2(FAR * FAR, lookUp(cells, list)), place: list.add(1), inRun: 0, isDone: false };
    const { nearest } = loop(
      most.arcs,
      start,
      ({ nearest, place, inRun }) => {
        const entry = lookUp(cells, place).named("entry");
        const run = entry.abs().div(RUN).named("run");
        const row = run.floor().add(inRun).named("arc");
        const [a, b] = [pointAt(row).named("a"), pointAt(row.add(1).named("nextArc")).named("b")];
        const edge = field(p, a, b, lookUp(bulges, row)).named("edge");
        // What the arcs that are not listed would add, where they meet this one.
        const unlisted = passes(b).sub(passes(a)).named("unlisted");
        const nextInRun = inRun.add(1).named("nextInRun");
        const endsRun = nextInRun.greaterThanEqual(run.fract().mul(RUN)).named("endsRun");
        return {
          nearest: nearer(nearest, vec2(edge.x, edge.y.add(unlisted))),
          place: place.add(float(endsRun.and(entry.greaterThan(0)))),
          inRun: endsRun.select(0, nextInRun),
          isDone: endsRun.and(entry.lessThan(0)),
        };
      },
      { until: ({ isDone }) => isDone },
    );
    return signed(nearest, inside);
  };
}

/** What a field over some arcs promises, if it is some times rougher than theirs, or may `jump` so far. */
export function lipschitzOf(
  arcs: readonly Arc[],
  { horizon = Infinity, roughness = 1, jump = 0 } = {},
): Lipschitz | undefined {
  const extent = Math.max(1, ...boxOf(arcs).map(Math.abs));
  // A power of two, so that outlines of about one size are alike and share their code.
  const error = 2 ** Math.ceil(Math.log2(2e-5 * roughness * extent + jump / 2));
  if (!(extent < MOST_TRUSTED)) return undefined;
  // A graph is sent as JSON, which has no infinity.
  return horizon < Infinity ? { error, horizon } : { error };
}

/** One outline as a shape's geometry. It is worked out when it is first needed. */
export function outlineGeometry(name: string, contours: () => readonly Contour[], inside: Inside): Geometry {
  const arcs = once(() => arcsOf(contours()));
  const distance = once(() => {
    if (arcs().length <= MOST_UNLISTED) return everyArc(name, arcs(), inside);
    const field = outlineFields(name, [contours()], inside);
    const box = boxOf(arcs());
    const [left, bottom, right, top] = box.map((end, at) => end + (at < 2 ? -1e-3 : 1e-3) * sizeOfBox(box));
    // The box is never the further. It takes over far away, where the squares of distances saturate.
    return (p: Vec2) => {
      const outside = vec2(left, bottom)
        .sub(p)
        .max(p.sub([right, top]))
        .named("outside");
      return field(float(0), p).max(outside.x.max(outside.y));
    };
  });
  const hull = once(() => toColumns(`${name}Hull`, hullOf(arcs(), 5e-6 * sizeOfBox(boxOf(arcs())))));
  function extent(direction: Vec2): Float {
    if (arcs().length === 0) return float(-HUGE);
    const cornerAt = (i: Float): Float[] => hull().map((column) => lookUp(column, i));
    return loop(hull()[0].values.length, -HUGE, (most, i) => most.max(direction.dot(cornerAt(i))));
  }
  return { distance: (p) => distance()(p), extent, lipschitz: () => lipschitzOf(arcs()) };
}
