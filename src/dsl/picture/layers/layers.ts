import { bool, float, vec3, vec4 } from "../../expression/constructors.js";
import type { Bool, Float, Vec3, Vec4 } from "../../expression/expr.js";
import { minus } from "../../expression/lanes.js";
import type { BoolLike, FloatLike, PictureLike } from "../../expression/likes.js";
import { isPicture, Picture } from "../../expression/picture.js";
import { asBool, asFloat } from "../../language/arguments.js";
import { numbersIn } from "../../language/numbers.js";
import { stacked } from "../../passes/painted.js";
import { HUGE } from "../../semantics/finite.js";
import { checkChoice, checkOptions, isRecord, reject } from "../../validate/check.js";
import { toPicture } from "../discard.js";
import { BLENDS, type Blend, COMPARISONS, type Comparison, type Stencil } from "../fixed-function.js";
import { drawSplit, type Light, merged, type Pixel, type Split } from "./pixels.js";
import { asByte, COMPARE, testStencil } from "./stencil.js";

const CLEAR = /* @__PURE__ */ vec3(0);

const isOne = (value: Float | Bool): boolean => numbersIn(value)?.[0] === 1;

function united(top: Light, below: Light): Float {
  // Over an opaque ground, no layer needs to work out an alpha.
  if (isOne(below.a) || (isOne(top.a) && numbersIn(below.a)?.[0] === 0)) return float(1);
  return below.a.add(top.a.mul(minus(1, below.a).named("uncovered"))).min(1);
}

// The formulas of the W3C's Compositing and Blending: normal, lighter, multiply, screen and copy.
const BLEND: Readonly<Record<Blend, (top: Light, below: Light) => Light>> = {
  alpha: (top, below) => ({ rgb: top.rgb.add(below.rgb.mul(minus(1, top.a).named("through"))), a: united(top, below) }),
  add: (top, below) => ({ rgb: top.rgb.add(below.rgb).min(1), a: top.a.add(below.a).min(1) }),
  multiply: (top, below) => ({
    rgb: top.rgb.mul(below.rgb.add(minus(1, below.a))).add(below.rgb.mul(minus(1, top.a))),
    a: united(top, below),
  }),
  screen: (top, below) => ({ rgb: top.rgb.add(below.rgb.mul(vec3(1).sub(top.rgb))), a: united(top, below) }),
  none: (top) => top,
};

/** The fixed-function state of a layer. */
export interface LayerState {
  /** `"alpha"` by default. */
  readonly blend?: Blend;
  /** How its depth must compare with the stored one; `"less"` by default. */
  readonly depthTest?: Comparison;
  /** Whether it stores its depth where it is drawn; true by default. */
  readonly depthWrite?: BoolLike;
  /** False leaves the colour alone, for a layer that only writes depth or stencil. */
  readonly colourWrite?: BoolLike;
  /** Its stencil test, and what that writes. */
  readonly stencil?: Stencil;
}

/** A picture, and how it is drawn onto those before it. */
export interface Layer extends LayerState {
  /** Where it drops a pixel, the layer writes neither colour, depth nor stencil. */
  readonly picture: PictureLike;
  /** Smaller is in front, in any units. Without one, the layer neither tests nor writes depth. */
  readonly depth?: FloatLike;
  /** The share of the pixel that it covers, if not all. The rest of the pixel keeps its own depth and stencil. A solid has one. */
  readonly cover?: FloatLike;
  /** A far side, drawn first with the same state. A solid has one when it is not culled. */
  readonly back?: Pick<Layer, "picture" | "depth">;
}

/** What the buffers hold before the first layer. */
export interface LayersOptions {
  /** By default further than anything. */
  readonly clearDepth?: FloatLike;
  /** 0 by default. */
  readonly clearStencil?: FloatLike;
}

export const STATE_OPTIONS = ["blend", "depthTest", "depthWrite", "colourWrite", "stencil"] as const;

// Most layers have no state, and what that leaves plain is not built: there may be thousands.

const both = (a: Bool, b?: Bool): Bool => (!b || isOne(b) ? a : a.and(b));

const where = <V extends Float | Vec3>(condition: Bool, a: V, b: V): V =>
  a === b || isOne(condition) ? a : (condition.select(a as Float, b as Float) as V);

const isStack = ({ node }: Vec3): boolean => node.kind === "stacked";

/** For as long as each layer is simply over the last, the stack has a vector form. */
function onStack(light: Vec3, below: Vec3, colour: Vec4, paints: Bool): Vec3 {
  if (below === CLEAR) return stacked(light, colour, paints);
  return isStack(below) ? stacked(light, colour, paints, below) : light;
}

function draw(subject: string, layer: Layer, below: Pixel): Pixel {
  const { blend = "alpha", depthTest = "less", stencil } = layer;
  const flag = (name: "colourWrite" | "depthWrite"): Bool | undefined =>
    layer[name] === undefined ? undefined : asBool(`${subject}.${name}`, layer[name]);
  const { colour, keep } = toPicture(`${subject}.picture`, layer.picture);
  const depth = layer.depth === undefined ? undefined : asFloat(`${subject}.depth`, layer.depth);
  const compare = COMPARE[checkChoice(`${subject}.depthTest`, depthTest, COMPARISONS)];
  if (!depth && layer.depthTest) reject(`${subject}.depth`, "given for there to be a depthTest", layer.depth);

  const tested = stencil === undefined ? undefined : testStencil(`${subject}.stencil`, stencil, below.stencil);
  const isInFront = depth && compare(depth, below.depth);
  const passes = both(both(keep, tested?.passes), isInFront).named("passes");
  const [paints, storesDepth] = [both(passes, flag("colourWrite")), both(passes, flag("depthWrite"))];
  const alpha = numbersIn(colour)?.[3] === 1 ? float(1) : colour.a.clamp(0, 1);
  const blended = BLEND[checkChoice(`${subject}.blend`, blend, BLENDS)](
    { rgb: colour.rgb.clamp(0, 1).mul(alpha).named("top"), a: alpha },
    below,
  );
  const light = where(paints, blended.rgb, below.rgb).named("light");
  return {
    rgb: blend === "alpha" ? onStack(light, below.rgb, colour, paints) : light,
    a: where(paints, blended.a, below.a),
    isDrawn: isOne(paints) ? paints : below.isDrawn.or(paints),
    depth: where(storesDepth, depth ?? below.depth, below.depth),
    stencil: tested ? where(keep, tested.next(isInFront ?? bool(true)), below.stencil).named("stencil") : below.stencil,
  };
}

/**
 * Draws layers in order, with blending, a depth buffer and a stencil buffer, all as one expression. A bare picture is
 * a layer with no state. Pixels that no layer paints are dropped.
 *
 * @example
 * layers([{ picture: hero, depth: 0.2 }, { picture: hills, depth: 0.9 }, { picture: sun, blend: "add" }]);
 */
export function layers(list: readonly (Layer | PictureLike)[], options: LayersOptions = {}): Picture {
  if (!Array.isArray(list)) reject("layers: the argument", "an array of layers", list);
  const { clearDepth = HUGE, clearStencil = 0 } = checkOptions("layers", options, ["clearDepth", "clearStencil"]);
  const clear: Pixel = {
    rgb: CLEAR,
    a: float(0),
    isDrawn: bool(false),
    depth: asFloat("layers: clearDepth", clearDepth),
    stencil: asByte("layers: clearStencil", clearStencil).named("stencil"),
  };
  let split: Split = { inner: clear, outer: clear, share: float(1) };
  for (const [at, item] of list.entries()) {
    const subject = `layers[${at}]`;
    const isLayer = isRecord(item) && ("picture" in item || !isPicture(item));
    const layer: Layer = isLayer
      ? checkOptions(subject, item as unknown as Layer, ["picture", "depth", "cover", "back", ...STATE_OPTIONS])
      : { picture: item };
    const drawOn = (below: Pixel): Pixel =>
      draw(subject, layer, layer.back ? draw(`${subject}.back`, { ...layer, ...layer.back }, below) : below);
    split = drawSplit(split, drawOn, layer.cover === undefined ? undefined : asFloat(`${subject}.cover`, layer.cover));
  }
  const pixel = merged(split);
  const colour = vec4(pixel.rgb.div(pixel.a.max(1e-20)), pixel.a);
  return new Picture(isStack(pixel.rgb) ? stacked(colour, pixel.rgb, float(1)) : colour, pixel.isDrawn);
}
