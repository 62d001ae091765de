import { cached } from "../collections.js";
import { type Bool, type Float, wrap } from "../dsl/expression/expr.js";
import { lanesOf } from "../dsl/expression/lanes.js";
import { type Node, withArguments } from "../dsl/ir/node.js";
import { unitInPixels } from "../dsl/language/gradient.js";
import { fieldIn } from "../dsl/passes/painted.js";
import { isFlat, operationOf } from "./opening.js";

/** A part of the plane. */
export interface Region {
  /** Negative inside, and in pixels as far as is known. */
  readonly field: Float;
  /** If it is a stroke of even width: the field whose zeros it follows, and its half width in pixels. */
  readonly stroke?: { readonly field: Float; readonly halfWidth: number };
  /** If it is a union: the intersections that it unites. */
  readonly anyOf?: readonly (readonly Region[])[];
}

/** `share` where all of the regions meet, and 0 elsewhere. */
export interface Mask {
  readonly share: number;
  readonly regions: readonly Region[];
}

/** How to look into one graph, in one frame. */
export interface Reader {
  opened(node: Node): Node;
  numbersOf(node: Node): readonly number[];
}

/** Decides which side a field is on where it is exactly zero over an area, as one with a `floor` may be. */
export const HAIR = 1e-20;

export const flatMask = (share: number): Mask => ({ share: Math.min(Math.max(share, 0), 1), regions: [] });

/** Where a value is below zero, or with `orZero`, not above it. */
export const regionBelowZero = (value: Float, orZero = false): Region => ({
  field: value.mul(unitInPixels()).add(orZero ? -HAIR : HAIR),
});

export const intersectionOf = (regions: readonly Region[]): Float =>
  regions.map(({ field }) => field).reduce((a, b) => a.max(b));

const maskOf = (region: Region): Mask => ({ share: 1, regions: [region] });

/** The regions of both lists, without those of the second that would take nothing away. */
export function narrowed(regions: readonly Region[], by: readonly Region[]): Region[] {
  const isImplied = (region: Region): boolean =>
    regions.includes(region) || Boolean(region.anyOf?.some((all) => all.every(isImplied)));
  return regions.concat(by.filter((region) => !isImplied(region)));
}

export const product = (a: Mask, b: Mask): Mask => ({
  share: a.share * b.share,
  regions: narrowed(a.regions, b.regions),
});

export function complement({ share, regions }: Mask): Mask | undefined {
  if (share === 0 || regions.length === 0) return flatMask(1 - share);
  return share === 1 ? maskOf({ field: intersectionOf(regions).neg() }) : undefined;
}

function greater(a: Mask, b: Mask): Mask | undefined {
  const hides = (top: Mask, other: Mask): boolean =>
    other.share === 0 || (top.regions.length === 0 && top.share >= other.share);
  if (hides(a, b) || hides(b, a)) return hides(a, b) ? a : b;
  if (a.share !== b.share) return undefined;
  const field = intersectionOf(a.regions).min(intersectionOf(b.regions));
  const anyOf = [a, b].flatMap(({ regions }) => (regions.length === 1 && regions[0].anyOf) || [regions]);
  return { share: a.share, regions: [{ field, anyOf }] };
}

/** What is inside a clamp from 0 to `most`, which by default changes no mask and no alpha. Any other node stays as it is. */
export function unclamped(node: Node, { opened, numbersOf }: Reader, most = 1): Node {
  const [value, ...ends] = node.args;
  const isClamp = operationOf(node) === "clamp" && ends.every(isFlat) && `${ends.map(numbersOf)}` === `0,${most}`;
  return isClamp ? opened(value) : node;
}

/** Makes a function that reads a float or a bool as a mask. It gives nothing for one whose edges are not sharp. */
export function maskReader(reader: Reader): (node: Node) => Mask | undefined {
  const { opened, numbersOf } = reader;
  const known = new Map<Node, Mask | null>();
  const read = (node: Node): Mask | undefined =>
    cached(known, opened(node), () => ofOperation(opened(node)) ?? ofCondition(node) ?? null) ?? undefined;
  const isAlways = (node: Node, value: number): boolean => isFlat(node) && numbersOf(node)[0] === value;

  function ofPaint(node: Node<"painted">): Mask {
    const [, sampled, scale, half] = node.args;
    const own = withArguments(sampled, sampled.args.map(opened));
    const ink = wrap(fieldIn(withArguments(node, node.args.with(1, own)) as typeof node, "ink"));
    // A warped shape's scale is measured at each pixel.
    if (!isFlat(scale)) return maskOf(regionBelowZero(ink));
    const stroke = half && isFlat(half) && { field: wrap(own).mul(wrap(scale)), halfWidth: numbersOf(half)[0] };
    return maskOf({ field: ink.mul(wrap(scale)), stroke: stroke || undefined });
  }

  /** To ask whether a mask is above zero, as `clip` does, gives its own regions. */
  function ofOrder(low: Node, high: Node, orEqual: boolean): Mask {
    const mask = !orEqual && isAlways(low, 0) && read(high);
    if (mask) return { ...mask, share: Math.ceil(mask.share) };
    return maskOf(regionBelowZero(wrap(low).sub(wrap(high)), orEqual));
  }

  function ofCell(point: Node, cell: readonly number[]): Mask {
    if (!cell.every(Number.isInteger)) return flatMask(0);
    const past = lanesOf(wrap(point)).map((lane, at) =>
      lane
        .sub(cell[at] + 0.5)
        .abs()
        .sub(0.5),
    );
    return maskOf(regionBelowZero(past.reduce((a, b) => a.max(b))));
  }

  function ofBoth(a: Node, b: Node, combine: (a: Mask, b: Mask) => Mask | undefined): Mask | undefined {
    const [first, second] = [read(a), read(b)];
    return first && second && combine(first, second);
  }

  function ofChoice(condition: Node, yes: Node, no: Node): Mask | undefined {
    const holds = read(condition) as Mask;
    if (holds.regions.length === 0) return read(holds.share ? yes : no);
    return ofBoth(yes, no, (a, b) => greater(product(a, holds), product(b, complement(holds) as Mask)));
  }

  function ofOperation(node: Node): Mask | undefined {
    if (isFlat(node)) {
      const [value] = numbersOf(node);
      return value >= 0 && value <= 1 ? flatMask(value) : undefined;
    }
    if (node.kind === "painted") return ofPaint(node);
    if (node.kind === "framed" || unclamped(node, reader) !== node) return read(node.args[0]);
    const [a, b, c] = node.args;
    switch (operationOf(node)) {
      case "mul":
      case "and":
        return ofBoth(a, b, product);
      case "min":
        return ofBoth(a, b, (x, y) => ({ ...product(x, y), share: Math.min(x.share, y.share) }));
      case "max":
      case "or":
        return ofBoth(a, b, greater);
      case "not":
        return ofBoth(a, a, complement);
      case "sub":
        return isAlways(a, 1) ? ofBoth(b, b, complement) : undefined;
      case "select":
        return ofChoice(a, b, c);
      case "lessThan":
        return ofOrder(a, b, false);
      case "greaterThan":
        return ofOrder(b, a, false);
      case "lessThanEqual":
      case "step":
        return ofOrder(a, b, true);
      case "greaterThanEqual":
        return ofOrder(b, a, true);
      case "equal":
        return operationOf(opened(a)) === "floor" && isFlat(b) ? ofCell(opened(a).args[0], numbersOf(b)) : undefined;
      case "smoothstep":
        return isFlat(a) && isAlways(b, numbersOf(a)[0]) ? ofOrder(a, c, true) : undefined;
      default:
        return undefined;
    }
  }

  const ofCondition = (node: Node): Mask | undefined =>
    node.type === "bool" ? maskOf({ field: wrap<Bool>(node).select(-1, 1) }) : undefined;

  return read;
}
