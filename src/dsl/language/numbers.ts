import { FRAME_OPTIONS, type ImageOptions, resolveFrame, resolveTextures } from "../../runtime/frame.js";
import { checkPixels, texelOffset } from "../../runtime/image.js";
import { type Vec2, wrap } from "../expression/expr.js";
import { Body } from "../ir/body.js";
import { constantNode, type Handle } from "../ir/node.js";
import type { Bounds } from "../ir/parts.js";
import { postOrder } from "../ir/walk.js";
import { type Lowering, lower } from "../passes/lower.js";
import { survey } from "../passes/survey.js";
import { checkOptions } from "../validate/check.js";

/** Whether a value changes from pixel to pixel. */
export const variesByPixel = ({ node }: Handle): boolean => node.scopes.includes("pixel");

/** Bounds that hold a value whatever the inputs and params are. `build` is given a point that may be anywhere. */
export function boundsEverywhere(build: (p: Vec2) => Handle): Bounds {
  const point = new Body().variable("vec2", { name: "p", isCounter: true });
  const { node } = build(wrap(point));
  const params = postOrder([node]).filter(({ kind }) => kind === "variable");
  return lower([node], "exact", { params }).roots[0].bounds;
}

/** The numbers of a value that is written as plain numbers. */
export const numbersIn = ({ node }: Handle): readonly number[] | undefined =>
  node.kind === "constant" ? node.data : undefined;

/** The numbers of a value, given those of what it reads. */
export const evaluated = ({ node }: Handle, read: Lowering["read"]): readonly number[] =>
  lower([node], "exact", { read }).roots[0].data as number[];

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

/** The numbers of a value that does not vary by pixel, in one frame. It may be given any param of the `whole`. */
export function numbersAt(
  caller: string,
  value: Handle,
  given: Partial<ImageOptions>,
  whole: Handle,
): readonly number[] {
  const options = { width: 512, height: 512, ...checkOptions(caller, given, FRAME_OPTIONS) };
  const needs = survey([whole.node]);
  const { inputs, params } = resolveFrame(caller, needs, options);
  return evaluated(value, (node, [x, y]) => {
    if (node.kind === "input") return inputs[node.data as keyof typeof inputs];
    if (node.kind === "param") return params.get(node.data.name) as number[];
    const [image] = resolveTextures(
      caller,
      { ...needs, textures: new Set([node.data]) },
      options.textures,
      checkPixels,
    ).values();
    const start = texelOffset(image, x, y);
    return node.kind === "texel" ? [...image.data.subarray(start, start + 4)] : [image.width, image.height];
  });
}
