import { constantNode, type Handle, isHandle, makeNode, type Node } from "../ir/node.js";
import { isVector, laneCount, type NodeType, numericType } from "../ir/types.js";
import { toFinite } from "../semantics/finite.js";
import { reject } from "../validate/check.js";
import { parseCSSColour } from "./css.js";

/** The channels of a CSS colour in 0..1: four, or three if a vec3 is wanted. */
function parseColour(subject: string, text: string, wanted?: NodeType): number[] {
  const channels =
    parseCSSColour(text)?.map(toFinite) ??
    reject(subject, 'a number, an expression or a CSS colour, such as "gold", "#fc0" or "oklch(0.9 0.2 95)"', text);
  return wanted === "vec3" && channels[3] === 1 ? channels.slice(0, 3) : channels;
}

const isConstant = (node: Node): node is Node<"constant"> => node.kind === "constant";

/** Joins components into a vector or matrix; a constant one if they all are constant. */
export function constructNode(type: NodeType, parts: readonly Node[]): Node {
  if (!parts.every(isConstant)) return makeNode("construct", type, parts, undefined);
  const values: number[] = Array(laneCount(type));
  let lane = 0;
  for (const { data } of parts) for (const value of data) values[lane++] = value;
  return constantNode(type, values);
}

/** Turns what a user passed into a node. `wanted` only decides whether a colour keeps its alpha; `noun` is for the error. */
export function toNode(
  subject: string,
  value: unknown,
  wanted?: NodeType,
  noun = "an expression, a number or an array of 2 to 4",
): Node {
  if (isHandle(value)) return value.node;
  if (typeof value === "boolean") return constantNode("bool", [Number(value)]);
  if (typeof value === "number") {
    return Number.isFinite(value) ? constantNode("float", [toFinite(value)]) : reject(subject, "finite", value);
  }
  if (typeof value === "string") {
    const channels = parseColour(subject, value, wanted);
    return constantNode(numericType(channels.length), channels);
  }
  if (Array.isArray(value) && value.length >= 2 && value.length <= 4) {
    if (Array.from(value).every(Number.isFinite)) return constantNode(numericType(value.length), value.map(toFinite));
    const parts = Array.from(value, (part) => toTypedNode(`${subject}: each array item`, part, "float"));
    return constructNode(numericType(parts.length), parts);
  }
  return reject(subject, noun, value);
}

/** Like `toNode`, for an argument that must have one type. */
export function toTypedNode(subject: string, value: unknown, type: NodeType): Node {
  if (isHandle(value) && value.node.type === type) return value.node;
  const isColour = typeof value === "string" && (type === "vec3" || type === "vec4");
  const couldFit =
    isColour ||
    isHandle(value) ||
    typeof value === "number" ||
    typeof value === "boolean" ||
    (Array.isArray(value) && value.length === laneCount(type) && isVector(type));
  const node = couldFit ? toNode(subject, value, type) : undefined;
  return node?.type === type ? node : reject(subject, isColour && type === "vec3" ? "opaque" : `a ${type}`, value);
}

const OPAQUE = /* @__PURE__ */ constantNode("float", [1]);

/** Reads a float as grey and a vec3 as opaque, and a picture as transparent where it drops pixels. */
export function toColourNode(subject: string, value: unknown): Node {
  const { flattened } = Object(value) as { flattened?: unknown };
  const node = toNode(subject, flattened ?? value, undefined, "a picture");
  if (node.type === "float") return constructNode("vec4", [node, node, node, OPAQUE]);
  if (node.type === "vec3") return constructNode("vec4", [node, OPAQUE]);
  return node.type === "vec4" ? node : reject(subject, "a picture, a CSS colour, or a float, vec3 or vec4", value);
}

export const toColourHandle = (subject: string, value: unknown): Handle<"vec4"> => ({
  type: "vec4",
  node: toColourNode(subject, value),
});
