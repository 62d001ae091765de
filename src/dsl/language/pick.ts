import { indices } from "../../collections.js";
import { type Choice, type Chosen, chosen, type HoldsWhole } from "../expression/choice.js";
import { constructNode, toNode } from "../expression/coerce.js";
import { type Expr, type Float, operate, wrap } from "../expression/expr.js";
import type { FloatLike, Value, Widest } from "../expression/likes.js";
import type { Handle, Node } from "../ir/node.js";
import { laneCount, type NodeType } from "../ir/types.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { reject } from "../validate/check.js";
import { asFloat } from "./arguments.js";
import { lookUp, toColumns } from "./table.js";

/** Shorter lists of constants read better as a `?:`. */
const LEAST_TABULATED = 3;

function tabulated(index: Float, items: readonly Node<"constant">[], type: NodeType): Handle {
  const row = index
    .clamp(0, items.length - 1)
    .floor()
    .named("index");
  const rows = items.map(({ data }) => indices(laneCount(type)).map((lane) => data[lane] ?? data[0]));
  const lanes = toColumns("items", rows).map((column) => lookUp(column, row));
  return type === "bool"
    ? lanes[0].greaterThan(0)
    : wrap<Handle>(
        constructNode(
          type,
          lanes.map(({ node }) => node),
        ),
      );
}

function pickValue(index: Float, values: readonly unknown[]): Handle {
  const read = (wanted?: NodeType): Node[] => values.map((value, at) => toNode(`pick: list[${at}]`, value, wanted));
  const items = read(read().some(({ type }) => type === "vec3") ? "vec3" : undefined);
  const { type } = items.find((item) => item.type !== "float") ?? items[0];
  const stray = items.findIndex((item) => item.type !== type && (item.type !== "float" || type === "bool"));
  if (stray >= 0) reject(`pick: list[${stray}]`, `a ${type}, like the others`, values[stray]);
  if (items.length >= LEAST_TABULATED && items.every((item) => item.kind === "constant"))
    return tabulated(index, items, type);
  function among(first: number, end: number): Handle {
    if (end - first === 1) return wrap<Handle>(items[first]);
    const middle = (first + end) >> 1;
    return operate("select", index.lessThan(middle), among(first, middle), among(middle, end));
  }
  return among(0, items.length);
}

/**
 * The item at the floor of `index`, clamped to the list. Items are values, shapes or pictures. A list of constants
 * becomes a table, which costs the same at any length; of any other list, every item is worked out.
 *
 * @example
 * export default pick(uv.x.mul(3), ["crimson", "gold", "teal"]);
 */
export function pick<const V extends Value>(index: FloatLike, list: readonly V[]): Expr<Widest<V>>;
export function pick<const C extends Choice>(index: FloatLike, list: readonly C[] & HoldsWhole<C>): Chosen<C>;
export function pick(index: FloatLike, list: readonly unknown[], ...extra: NoMore): unknown {
  refuseExtra("pick", extra);
  const at = asFloat("pick: the index", index);
  if (!Array.isArray(list) || list.length === 0) reject("pick: the list", "an array of one item or more", list);
  return chosen("pick", Array.from(list), (values) => pickValue(at, values));
}
