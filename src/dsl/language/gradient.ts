import { indices } from "../../collections.js";
import { float } from "../expression/constructors.js";
import { type Expr, type Float, type Vec2, wrap } from "../expression/expr.js";
import { position, resolution } from "../expression/inputs.js";
import { fromLanes } from "../expression/lanes.js";
import type { FloatLike } from "../expression/likes.js";
import {
  constantNode,
  type Handle,
  type InputName,
  isHandle,
  isVector,
  type Node,
  type NumericType,
  type Routine,
  SIZES,
} from "../ir/node.js";
import { isCounter } from "../ir/routine.js";
import { postOrder } from "../ir/walk.js";
import { differentiate, type Tangent } from "../passes/differentiate.js";
import { withSharedPart } from "../passes/occurrences.js";
import { checkCount } from "../validate/arity.js";
import { reject } from "../validate/check.js";
import { asFloat } from "./arguments.js";

/** The width of a pixel, in the units of `position`. */
export const pixelSize = (): Float => float(2).div(resolution.x.min(resolution.y)).named("pixel");

/** How many pixels one unit of `position` spans. */
export const unitInPixels = (): Float => resolution.x.min(resolution.y).mul(0.5).named("pixels");

/** How many pixels one unit of each coordinate spans. */
const pixelsPerUnit = (name: InputName): Handle | number | undefined =>
  ({ fragCoord: 1, uv: resolution, position: unitInPixels() })[name as "uv"];

/** The derivatives in each component of `by`. The three coordinates move together, since they are one point. */
export function slopes<T extends NumericType>(value: Float, by: Handle<T>): Expr<T> {
  const from = by.node;
  const unit = from.kind === "input" ? pixelsPerUnit(from.data) : undefined;
  const along = (lane: number): Float => {
    const direction = constantNode(
      by.type,
      indices(SIZES[by.type]).map((each) => Number(each === lane)),
    );
    function seed(node: Node): Tangent {
      if (node === from || (node.kind === "input" && from.kind === "input" && node.data === from.data))
        return direction;
      if (node.kind === "param" && from.kind === "param" && node.data.name === from.data.name) return direction;
      const own = unit && node.kind === "input" ? pixelsPerUnit(node.data) : undefined;
      return own
        ? wrap(direction)
            .mul(unit as Float)
            .div(own as Float).node
        : undefined;
    }
    return wrap(differentiate(value.node, seed));
  };
  return fromLanes(indices(SIZES[by.type]).map(along)) as never;
}

/** How fast a value changes as `position` moves. */
export const steepness = (value: Float): Float => slopes(value, position).length();

/** What a value varies with. The three coordinates count as one. */
const sourcesOf = (root: Node): Set<unknown> =>
  new Set(
    postOrder([root]).flatMap((node): unknown[] => {
      if (node.kind === "input") return [pixelsPerUnit(node.data) ? "position" : node.data];
      return node.kind === "param" ? [`param ${node.data.name}`] : node.kind === "variable" ? [node] : [];
    }),
  );

/** Whether some results, or the functions that they call, use a node. */
function holds(results: readonly Node[], part: Node, searched = new Set<Routine>()): boolean {
  return postOrder(results).some((node) => {
    if (node.kind !== "call" || node === part) return node === part;
    return !searched.has(node.data) && holds(node.data.results, part, searched.add(node.data));
  });
}

/**
 * The derivatives of a float, by automatic differentiation: with respect to `position`, or to any float or vector
 * expression that it was built from.
 *
 * @example
 * const height = noise.perlin(position.mul(3));
 * export default gradient(height).dot([-0.2, 0.2]).add(0.5);
 */
export function gradient(value: FloatLike): Vec2;
export function gradient<T extends NumericType>(value: FloatLike, by: Handle<T>): Expr<T>;
export function gradient(value: FloatLike, by: Handle<NumericType> = position): Handle {
  checkCount("gradient(value, by)", arguments);
  const expr = asFloat("gradient: the value", value);
  if (!isHandle(by) || !(by.type === "float" || isVector(by.type)) || by.node.kind === "constant") {
    reject("gradient: the second argument", "a float or vector expression that varies", by);
  }
  const isHidden = (node: Node): boolean => node.kind === "variable" && node.depth > by.node.depth && !isCounter(node);
  if (postOrder([expr.node]).some(isHidden)) {
    throw new Error(
      "gradient: inside a fn or loop it cannot see how the arguments vary. Name one, as in gradient(value, p), or call it outside.",
    );
  }
  let from: Node = by.node;
  while (from.kind === "label") from = from.args[0];
  if (from.kind === "input") return slopes(expr, wrap<Handle<NumericType>>(from));
  const shared = withSharedPart(expr.node, from);
  const ownSources = sourcesOf(from);
  if (!holds([shared], from) && [...sourcesOf(shared)].some((source) => ownSources.has(source))) {
    throw new Error(
      "gradient: the value is not built from the second argument, though the two vary together. Build it from that, as in const p = position.mul(2); gradient(f(p), p).",
    );
  }
  return slopes(wrap(shared), wrap<Handle<NumericType>>(from));
}
