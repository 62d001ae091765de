import { isHandle, isVector, makeNode, type Node, type NodeType } from "../ir/node.js";
import { type OperationName, PRIMITIVE_SIGNATURES, signatureOf, WIDER_TYPES } from "../ir/signatures.js";
import { toNode } from "./coerce.js";

const MATRIX_PRODUCTS: Readonly<Record<string, OperationName>> = {
  "mat2,vec2": "matTimesVec",
  "vec2,mat2": "vecTimesMat",
  "mat2,mat2": "matTimesMat",
};

/** The type of an operation's result, or nothing if the arguments do not fit it. */
function resultType(name: OperationName, types: readonly NodeType[]): NodeType | undefined {
  const signature = signatureOf(name);
  const chosen = types.find((type, index) => type !== "float" && signature[index].length === 1) ?? "float";
  const resolve = (slot: NodeType | "T" | "S"): NodeType => (slot === "T" || slot === "S" ? chosen : slot);
  const spreads = (slot: string): boolean => slot === "S" && chosen !== "bool";
  const fits =
    (chosen === "float" || isVector(chosen) || WIDER_TYPES[name]?.includes(chosen)) &&
    types.every((type, index) => type === resolve(signature[index]) || (type === "float" && spreads(signature[index])));
  return fits ? resolve(signature[types.length]) : undefined;
}

function advice(name: OperationName, types: readonly NodeType[]): string {
  const slots = signatureOf(name).slice(0, -1);
  if (slots.every((slot) => slot.length > 1)) return `It takes (${slots.join(", ")}).`;
  if (slots[0] === "bool" && types[0] !== "bool") return "The condition must be a bool, such as x.lessThan(y).";
  if (types.includes("bool")) return "Turn a bool into a number with float(b) or b.select(x, y).";
  if (types.includes("mat2")) return "It takes floats and vectors.";
  return "Make the sizes match with a swizzle (v.xy) or a constructor (vec3(v, 0)).";
}

/** Checks an operation's arguments as a GLSL compiler would, and makes its node. */
export function operationNode(requested: OperationName, values: readonly unknown[]): Node {
  const count = signatureOf(requested).length - 1;
  if (values.length !== count) {
    throw new TypeError(`${requested}: takes ${count} argument${count === 1 ? "" : "s"}, but got ${values.length}.`);
  }
  const besideVec3 = values.some((value) =>
    isHandle(value) ? value.type === "vec3" : Array.isArray(value) && value.length === 3,
  );
  const args = values.map((value) => toNode(`${requested}: an argument`, value, besideVec3 ? "vec3" : undefined));
  const types = args.map((arg) => arg.type);
  const name = (requested === "mul" && MATRIX_PRODUCTS[types.join()]) || requested;
  const type = resultType(name, types);
  if (!type) throw new TypeError(`${name}: cannot take (${types.join(", ")}). ${advice(name, types)}`);
  return makeNode(name in PRIMITIVE_SIGNATURES ? "primitive" : "builtin", type, args, name as never);
}
