import { vec4 } from "../dsl/expression/constructors.js";
import { type Float, type Vec4, wrap } from "../dsl/expression/expr.js";
import { constantNode, type Node } from "../dsl/ir/node.js";
import { fold } from "../dsl/ir/walk.js";
import { LIMITS } from "../dsl/validate/limits.js";
import {
  complement,
  flatMask,
  type Mask,
  maskReader,
  narrowed,
  product,
  type Reader,
  type Region,
  regionBelowZero,
  unclamped,
} from "./masks.js";
import { isFlat, operationOf } from "./opening.js";

// Reads the graph of a colour back into the flat layers that it was painted from.

/** One colour, where all of some regions meet. With none, it is everywhere. */
export interface Fill {
  readonly rgb: readonly number[];
  readonly opacity: number;
  readonly regions: readonly Region[];
}

/** Layers that are faded as one. */
export interface Group {
  readonly layers: readonly Layer[];
  readonly opacity: number;
}

export type Layer = Fill | Group;

/** The colours that one is made from, and how its layers follow from theirs. Layers come bottom first. */
type Recipe = readonly [parts: readonly Node[], combine: (...parts: Layer[][]) => Layer[]];

const REASONS = {
  colour: "A colour in it changes from pixel to pixel, as in a gradient, a noise, a texture or a blend mode",
  edge: "Something in it fades out, as a shadow, a glow or a smoothstep does",
};

/** What a picture with no vector form throws. */
export class NotVectorError extends Error {}

function refuse(reason: keyof typeof REASONS): never {
  throw new NotVectorError(
    `toSVG: the picture has no vector form. ${REASONS[reason]}. Keep to flat fills and strokes, trace a float at some levels, or save a PNG.`,
  );
}

export const fillsIn = (layers: readonly Layer[]): Fill[] =>
  layers.flatMap((layer) => ("layers" in layer ? fillsIn(layer.layers) : layer));

const mapFills = (layers: readonly Layer[], change: (fill: Fill) => Fill): Layer[] =>
  layers.map((layer) => ("layers" in layer ? { ...layer, layers: mapFills(layer.layers, change) } : change(layer)));

export function flatFill([red, green = red, blue = red, alpha = 1]: readonly number[]): Fill {
  const [opacity, ...rgb] = [alpha, red, green, blue].map((channel) => Math.min(Math.max(channel, 0), 1));
  return { rgb, opacity, regions: [] };
}

const flatLayers = (colour: readonly number[]): Fill[] => [flatFill(colour)].filter(({ opacity }) => opacity > 0);

function through(layers: readonly Layer[], { share, regions }: Mask): Layer[] {
  const cut = mapFills(layers, (fill) => ({ ...fill, regions: narrowed(fill.regions, regions) }));
  if (share === 1 || cut.length === 0) return cut;
  if (share === 0) return [];
  return cut.length > 1 ? [{ layers: cut, opacity: share }] : [{ ...cut[0], opacity: cut[0].opacity * share }];
}

const isBackdrop = (layer: Layer): boolean => layer.opacity === 1 && "rgb" in layer && layer.regions.length === 0;

function over(top: readonly Layer[], below: readonly Layer[]): Layer[] {
  if (top.length + below.length > LIMITS.svgElements)
    throw new RangeError(`toSVG: the picture has over ${LIMITS.svgElements} fills and strokes. Unite like shapes.`);
  return top.some(isBackdrop) ? [...top] : below.concat(top);
}

/** What is outside goes on under an opaque inside, since two edges that only meet would show a seam. */
function blended(mask: Mask, inside: readonly Layer[], outside: readonly Layer[]): Layer[] {
  const isHidden = inside.some(isBackdrop) && (mask.share === 1 || outside.some(isBackdrop));
  if (!isHidden && mask.share > 0 && mask.share < 1) refuse("edge");
  return over(through(inside, mask), isHidden ? outside : through(outside, complement(mask) as Mask));
}

/** The layers of a float, a vec3 or a vec4. It throws if that has no vector form. */
export function layersOf(root: Node, reader: Reader): Layer[] {
  const { opened, numbersOf } = reader;
  const readMask = maskReader(reader);
  const maskOf = (node: Node): Mask => readMask(node) ?? refuse("edge");

  const factorsOf = (node: Node): Node[] =>
    operationOf(opened(node)) === "mul" && !isFlat(node) ? opened(node).args.flatMap(factorsOf) : [opened(node)];

  /** The colour that a node takes these components of. */
  function sourceOf(node: Node, lanes: string): Node | undefined {
    return node.kind === "swizzle" && node.data.join("") === lanes ? opened(node.args[0]) : undefined;
  }

  /** A colour with its alpha scaled, as `fill`, `clip` and `opacity` make. */
  function ofAlpha(rgb: Node, alpha: Node): Recipe {
    const [source, factors] = [sourceOf(opened(rgb), "012"), factorsOf(alpha)];
    const isOwn = (factor: Node): boolean => sourceOf(unclamped(factor, reader), "3") === source;
    const own = source && !isFlat(source) ? factors.findIndex(isOwn) : -1;
    const rest = factors.filter((_, at) => at !== own);
    const share = rest.filter(isFlat).reduce((all, factor) => all * numbersOf(factor)[0], 1);
    const masks = (): Mask =>
      rest
        .filter((factor) => !isFlat(factor))
        .map(maskOf)
        .reduce(product, flatMask(share));
    return [[own < 0 ? rgb : (source as Node)], (layers) => through(layers, masks())];
  }

  /** A table of colours, as `pick` makes, is a choice between its halves. */
  function ofTable({ type, args }: Node): Recipe | undefined {
    const lanes = args.map(opened);
    const [row] = lanes[0].args;
    if (!lanes.every((lane): lane is Node<"lookup"> => lane.kind === "lookup" && lane.args[0] === row))
      return undefined;
    const columns = lanes.map(({ data }) => data.values);
    // An edge is much quicker to trace on a slope than on the steps and plateaus that make a row of it.
    const unfloored = operationOf(opened(row)) === "floor" ? opened(opened(row).args[0]) : row;
    const index = wrap<Float>(unclamped(unfloored, reader, columns[0].length - 1));
    function among(first: number, end: number): Vec4 {
      if (end - first === 1)
        return wrap(
          constantNode(
            type,
            columns.map((values) => values[first]),
          ),
        );
      const middle = (first + end) >> 1;
      return index.lessThan(middle).select(among(first, middle), among(middle, end));
    }
    return [[among(0, columns[0].length).node], (layers) => layers];
  }

  function ofComponents({ type, args }: Node): Recipe {
    const last = args[args.length - 1];
    const colour = type === "vec4" && last.type === "float" ? args.slice(0, -1) : args;
    const isGrey = colour.every((part) => part === colour[0]);
    if (!isGrey && !colour.every(isFlat)) refuse("colour");
    const rgb = isGrey ? colour[0] : constantNode("vec3", colour.flatMap(numbersOf));
    return colour === args ? [[rgb], (layers) => layers] : ofAlpha(rgb, last);
  }

  /** A picture times a mask is zero outside that. */
  function ofMasked({ type, args }: Node): Recipe {
    const [picture, factor] = args[1].type === "float" ? args : args.toReversed();
    const mask = (factor.type === "float" && readMask(factor)) || refuse("colour");
    return ofChoice(mask, picture, constantNode("float", [0]), type);
  }

  /** A picture times a flat colour, as a sprite's tint is. A mask counts as white on black. */
  function ofProduct(node: Node): Recipe {
    const [colour, factor] = isFlat(node.args[0]) ? node.args.toReversed() : node.args;
    if (!isFlat(factor) || (colour.type === "float" && node.type === "vec4")) return ofMasked(node);
    const [red, green = red, blue = red, alpha = node.type === "vec4" && factor.type === "float" ? red : 1] =
      numbersOf(factor);
    if (Math.max(red, green, blue, alpha) > 1) refuse("colour");
    const tinted = (fill: Fill): Fill => ({
      ...fill,
      rgb: [red, green, blue].map((share, at) => Math.max(share, 0) * fill.rgb[at]),
    });
    return [[colour], (layers) => through(mapFills(layers, tinted), flatMask(alpha))];
  }

  function ofChoice(mask: Mask, inside: Node, outside: Node, type: Node["type"]): Recipe {
    // Beside a vec4, a float stands for all four components.
    const [a, b] = [inside, outside].map((part) =>
      part.type === "float" && type === "vec4" ? vec4(wrap<Float>(part)).node : part,
    );
    if (mask.regions.length === 0 && mask.share % 1 === 0) return [[mask.share ? a : b], (layers) => layers];
    return [[a, b], (first, second) => blended(mask, first, second)];
  }

  function recipeOf(node: Node): Recipe {
    const [a, b, c, d] = node.args;
    if (node.kind === "stacked") return [d ? [b, d] : [b], (top, below = []) => over(through(top, maskOf(c)), below)];
    if (isFlat(node)) return [[], () => flatLayers(numbersOf(node))];
    if (node.kind === "framed")
      return [[a], (layers) => through(layers, { share: 1, regions: c ? [regionBelowZero(wrap(c))] : [] })];
    if (node.kind === "construct") return ofTable(node) ?? ofComponents(node);
    const grey = node.type === "float" && readMask(node);
    if (grey) return [[], () => blended(grey, flatLayers([1]), flatLayers([0]))];
    switch (operationOf(node)) {
      case "over":
        return [[a, b], over];
      case "select":
        return ofChoice(maskOf(a), b, c, node.type);
      case "mix":
        return ofChoice((c.type === "float" && readMask(c)) || refuse("colour"), b, a, node.type);
      case "mul":
        return ofProduct(node);
      default:
        return refuse("colour");
    }
  }

  const recipes = new Map<Node, Recipe>();
  function partsOf(node: Node): Node[] {
    recipes.set(node, recipeOf(node));
    return (recipes.get(node) as Recipe)[0].map(opened);
  }
  return fold<Node, Layer[]>(
    [opened(root)],
    (node, parts) => (recipes.get(node) as Recipe)[1](...parts),
    new Map(),
    partsOf,
  )[0];
}
