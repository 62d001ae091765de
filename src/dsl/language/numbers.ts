import { cached } from "../../collections.js";
import { FRAME_OPTIONS, type ImageOptions, resolveFrame, resolveTextures } from "../../runtime/frame.js";
import { texelOffset } from "../../runtime/image.js";
import { checkTexture, type Texels } from "../../runtime/texture.js";
import { wrap } from "../expression/expr.js";
import { Body } from "../ir/body.js";
import { constantNode, type Handle } from "../ir/node.js";
import type { PackingOf } from "../ir/packing.js";
import type { Bounds } from "../ir/parts.js";
import { postOrder } from "../ir/walk.js";
import { type Lowering, lower } from "../passes/lower.js";
import { survey } from "../passes/survey.js";
import { checkOptions } from "../validate/check.js";
import type { Point, PointType } from "./arguments.js";

/** Whether a value changes from pixel to pixel. */
export const variesByPixel = ({ node }: Handle): boolean => node.scopes.includes("pixel");

/** Bounds that hold a value whatever the inputs and params are. `build` is given a point that may be anywhere. */
export function boundsEverywhere(build: (p: Point) => Handle, type: PointType = "vec2"): Bounds {
  const point = new Body().variable(type, { name: "p", isCounter: true });
  const { node } = build(wrap(point));
  const params = postOrder([node]).filter(({ kind }) => kind === "variable");
  return lower([node], "exact", { params }).roots[0].bounds;
}

/** The numbers of a value that is written as plain numbers. */
export const numbersIn = ({ node }: Handle): readonly number[] | undefined =>
  node.kind === "constant" ? node.data : undefined;

/** The numbers of a value, given those of what it reads. */
export const evaluated = ({ node }: Handle, read: Lowering["read"], packingOf?: PackingOf): readonly number[] =>
  lower([node], "exact", { read, packingOf }).roots[0].data as number[];

/** The same value, worked out now if it never varies. */
export const foldedIfConstant = <V extends Handle>(value: V): V =>
  value.node.scopes.length > 0
    ? value
    : wrap(
        constantNode(
          value.type,
          evaluated(value, () => []),
        ),
      );

/**
 * Makes a reader for one frame, which gives the numbers of any value that does not vary by pixel. Such a value may read
 * whatever the `whole` does. A texture is checked when it is first read, so one that never is may be left out.
 */
export function readerOf(
  caller: string,
  whole: Handle,
  given: Partial<ImageOptions>,
): (value: Handle) => readonly number[] {
  const options = { width: 512, height: 512, ...checkOptions(caller, given, FRAME_OPTIONS) };
  const needs = survey([whole.node]);
  const { inputs, params } = resolveFrame(caller, needs, options);
  const images = new Map<string, Texels>();
  const imageOf = (name: string): Texels =>
    cached(images, name, () => {
      const [image] = resolveTextures(caller, { textures: new Set([name]) }, options.textures, checkTexture).values();
      return image;
    });
  const read: Lowering["read"] = (node, [x, y]) => {
    if (node.kind === "input") return inputs[node.data as keyof typeof inputs];
    if (node.kind === "param") return params.get(node.data.name) as number[];
    const image = imageOf(node.data);
    const start = texelOffset(image, x, y);
    return node.kind === "texel" ? [...image.data.subarray(start, start + 4)] : [image.width, image.height];
  };
  return (value) => evaluated(value, read, (name) => imageOf(name).packing);
}
