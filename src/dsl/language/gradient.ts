import { indices } from "../../collections.js";
import { float } from "../expression/constructors.js";
import { type Expr, type Float, type Vec2, wrap } from "../expression/expr.js";
import { position, resolution, shortSide } from "../expression/inputs.js";
import { fromLanes } from "../expression/lanes.js";
import type { FloatLike } from "../expression/likes.js";
import { isOpen } from "../ir/body.js";
import { constantNode, type Handle, isHandle, isMark, makeNode, type Node } from "../ir/node.js";
import type { InputName, Routine } from "../ir/parts.js";
import { isNumeric, laneCount, type NumericType } from "../ir/types.js";
import { postOrder } from "../ir/walk.js";
import { costOf } from "../passes/cost.js";
import { differentiate, type Tangent } from "../passes/differentiate.js";
import { withSharedPart } from "../passes/occurrences.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { reject } from "../validate/check.js";
import { LIMITS } from "../validate/limits.js";
import { asFloat } from "./arguments.js";

/** A gradient was asked for in a function or a loop, by something outside it that its variables may follow. */
export class HiddenArgumentError extends Error {}

/** The width of a pixel, in the units of `position`. */
export const pixelSize = (): Float => float(2).div(shortSide()).named("pixel");

/** How many pixels one unit of `position` spans. */
export const unitInPixels = (): Float => shortSide().mul(0.5).named("pixelsPerUnit");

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
      indices(laneCount(by.type)).map((each) => Number(each === lane)),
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
  return fromLanes(indices(laneCount(by.type)).map(along)) as never;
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
function holds(results: readonly Node[], part: Node, searched = new Set<Routine<Node>>()): boolean {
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
export function gradient(value: FloatLike, by: Handle<NumericType> = position, ...extra: NoMore): Handle {
  refuseExtra("gradient", extra);
  const expr = asFloat("gradient: the value", value);
  if (!isHandle(by) || !isNumeric(by.type) || by.node.kind === "constant") {
    reject("gradient: the second argument", "a float or vector expression that varies", by);
  }
  const nodes = postOrder([expr.node]);
  refuseHiddenVariables(nodes, by.node);
  const order = 1 + nodes.reduce((most, node) => Math.max(most, node.kind === "derivative" ? node.data : 0), 0);
  if (order > 3) checkGrowth(expr.node, order);
  return wrap<Handle>(makeNode("derivative", by.type, [slopesBy(expr, by.node).node], order));
}

/** A variable of a body that ends before that of `by` may follow `by`, in a way that is not in the graph yet. */
function refuseHiddenVariables(nodes: readonly Node[], by: Node): void {
  for (const { kind, data, scopes } of nodes) {
    const [body] = scopes;
    if (kind !== "variable" || data.isCounter || by.scopes.includes(body) || typeof body === "string") continue;
    const error = new HiddenArgumentError(
      "gradient: inside a fn or loop it cannot see how the arguments vary. Name one, as in gradient(value, p), or call it outside.",
    );
    body.checkOnClosing(() => {
      if (by.scopes.every(isOpen)) throw error;
    });
  }
}

function checkGrowth(value: Node, order: number): void {
  const { operations } = costOf({ params: [], results: [value] });
  if (operations <= LIMITS.nestedGradient) return;
  throw new RangeError(
    `gradient: this is the ${order}th gradient in a row, of a value that has grown to ${operations} of at most ${LIMITS.nestedGradient} operations. Each makes it about six times larger: nest fewer, or take a difference of two samples.`,
  );
}

function slopesBy(value: Float, by: Node): Handle {
  let from = by;
  while (isMark(from)) from = from.args[0];
  if (from.kind === "input") return slopes(value, wrap<Handle<NumericType>>(from));
  const shared = withSharedPart(value.node, from);
  const ownSources = sourcesOf(from);
  if (!holds([shared], from) && [...sourcesOf(shared)].some((source) => ownSources.has(source))) {
    throw new Error(
      "gradient: the value is not built from the second argument, though the two vary together. Build it from that, as in const p = position.mul(2); gradient(f(p), p).",
    );
  }
  return slopes(wrap(shared), wrap<Handle<NumericType>>(from));
}
