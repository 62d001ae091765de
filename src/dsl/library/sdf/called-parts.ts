import { cached, FEWER_COPIES, LIMITS } from "../../language/index.js";
import { nameOf, type ShapeTree, standsAlone } from "./tree.js";

// Chooses the parts of a shape that become functions. `order` lists each part after all that use it.

/** Taller shapes are written out, as those that a loop builds up would nest without end. */
const MOST_HEIGHT = 16;

/** With more ways than this to one part at one point, functions would each work it out again. */
const MOST_ROUTES = 16;

/** The parts that are asked at more than one point. It refuses a shape that is too large when written out. */
function reusedParts(order: readonly ShapeTree[]): Set<ShapeTree> {
  const reused = new Set<ShapeTree>();
  /** The points at which each node is asked, each known by the node that it comes from. */
  const origins = new Map([[order[0], new Set([order[0]])]]);
  const uses = new Map([[order[0], 1]]);
  for (const node of order) {
    const own = [...(origins.get(node) as Set<ShapeTree>)];
    const count = own.reduce((sum, origin) => sum + (uses.get(origin) as number), 0);
    uses.set(node, count);
    if (own.length > 1) reused.add(node);
    const origin = own.length > 1 || node.distance.move ? node : own[0];
    for (const part of node.parts) cached(origins, part, () => new Set()).add(origin);
  }
  const total = order.reduce((sum, node) => sum + (uses.get(node) as number), 0);
  if (total <= LIMITS.operations) return reused;
  const most = order.reduce((worst, node) =>
    (uses.get(node) as number) >= (uses.get(worst) as number) ? node : worst,
  );
  throw new RangeError(
    `The shape has ${total} steps when written out, of at most ${LIMITS.operations}. Its ${nameOf(most)} is used ${uses.get(most)} times, through ${reused.size} levels of mirrors or other reuse. ${FEWER_COPIES}.`,
  );
}

function isTangled(order: readonly ShapeTree[]): boolean {
  const routes = new Map([[order[0], 1]]);
  for (const node of order) {
    const own = node.distance.move ? 1 : (routes.get(node) as number);
    for (const part of node.parts) routes.set(part, (routes.get(part) ?? 0) + own);
  }
  return order.some((node) => node.parts.length > 0 && (routes.get(node) as number) > MOST_ROUTES);
}

/** The parts that are called. Each of the rest is asked at only one point, and is written out there. */
export function calledParts(order: readonly ShapeTree[]): Set<ShapeTree> {
  const sharesParts = order.reduce((sum, { parts }) => sum + parts.length, 0) >= order.length;
  const called = sharesParts || order.length > LIMITS.operations ? reusedParts(order) : new Set<ShapeTree>();
  const mostHeight = sharesParts && isTangled(order) ? -1 : MOST_HEIGHT;
  for (const node of order)
    for (const part of node.parts)
      if (part.parts.length === 0 || (part.height <= mostHeight && standsAlone(part, node))) called.add(part);
  return called;
}
