import { bool, float } from "../expression/constructors.js";
import { wrap } from "../expression/expr.js";
import { fragCoord, position, resolution, shortSide, uv } from "../expression/inputs.js";
import { type Handle, inputNode } from "../ir/node.js";
import type { InputName } from "../ir/parts.js";

/** The inputs that can say where a point is. A program is given one, and works out the others. */
export type PointInput = "pixel" | "fragCoord" | "uv" | "position";

/** What the place where a program runs can tell it. */
export interface Given {
  readonly point: PointInput;
  /** Whether a surface can be seen from behind there. */
  readonly isSided?: boolean;
  /** Its clock is a float, with nothing finer to add. */
  readonly hasCoarseClock?: boolean;
}

/** How an input follows from what is given. Nothing if it is given itself. */
export function derivedInput(name: InputName, { point, isSided, hasCoarseClock }: Given): Handle | undefined {
  if (name === "frontFacing") return isSided ? undefined : bool(true);
  if (name === "timeRest") return hasCoarseClock ? float(0) : undefined;
  if (name === point) return undefined;
  if (name === "uv") return fragCoord.div(resolution);
  if (name === "position") return fragCoord.mul(2).sub(resolution).div(shortSide());
  if (name !== "fragCoord") return undefined;
  if (point === "pixel") return wrap<Handle>(inputNode("pixel"));
  return point === "uv" ? uv.mul(resolution) : position.mul(shortSide()).add(resolution).mul(0.5);
}
