import { isHandle, makeNode, type Node } from "../ir/node.js";
import { isOpenSlot, type OperationName, PRIMITIVE_SIGNATURES, type Signature, signatureOf } from "../ir/signatures.js";
import { swizzleNode } from "../ir/swizzles.js";
import { columnLanes, isMatrix, isNumeric, matrixType, type NodeType, numericType, TYPES } from "../ir/types.js";
import { refuseExtra } from "../validate/arity.js";
import { constructNode, toNode } from "./coerce.js";

/** On matrices, these work column by column. */
const BY_COLUMN: readonly OperationName[] = ["add", "sub", "mul", "div", "neg", "select"];

/** For these, `T` may be any type. */
const TAKES_ANY: readonly OperationName[] = ["select", "equal", "notEqual"];

function productOf([a, b]: readonly NodeType[]): OperationName {
  if (isMatrix(a) && b !== "float") return isMatrix(b) ? "matTimesMat" : "matTimesVec";
  return isMatrix(b) && a !== "float" ? "vecTimesMat" : "mul";
}

/** The type of an operation's result, or nothing if the arguments do not fit it. */
function resultType(name: OperationName, types: readonly NodeType[]): NodeType | undefined {
  const signature = signatureOf(name);
  const chosen = types.find((type, index) => type !== "float" && isOpenSlot(signature[index])) ?? "float";
  const { rows } = TYPES[chosen];
  const open = { T: chosen, S: chosen, M: matrixType(rows), V: matrixType(rows) && numericType(rows) };
  const resolve = (slot: Signature[number]): NodeType | undefined => (isOpenSlot(slot) ? open[slot] : slot);
  const isAllowed =
    isNumeric(chosen) ||
    TAKES_ANY.includes(name) ||
    (isMatrix(chosen) && (BY_COLUMN.includes(name) || signature.includes("M")));
  const spreads = (slot: string): boolean => slot === "S" && chosen !== "bool";
  const fits = types.every(
    (type, at) => type === resolve(signature[at]) || (type === "float" && spreads(signature[at])),
  );
  return isAllowed && fits ? resolve(signature[types.length]) : undefined;
}

function advice(name: OperationName, types: readonly NodeType[]): string {
  const slots = signatureOf(name).slice(0, -1);
  if (!slots.some(isOpenSlot)) return `It takes (${slots.join(", ")}).`;
  if (slots[0] === "bool" && types[0] !== "bool") return "The condition must be a bool, such as x.lessThan(y).";
  if (types.slice(slots[0] === "bool" ? 1 : 0).includes("bool"))
    return "Turn a bool into a number with float(b) or b.select(x, y).";
  if (slots.includes("M") || slots.includes("V")) return "A mat2 goes with a vec2, and a mat3 with a vec3.";
  if (types.some(isMatrix) && !BY_COLUMN.includes(name)) return "It takes floats and vectors.";
  return "Make the sizes match with a swizzle (v.xy) or a constructor (vec3(v, 0)).";
}

/** Checks an operation's arguments as a GLSL compiler would, and makes its node. */
export function operationNode(requested: OperationName, values: readonly unknown[]): Node {
  const count = signatureOf(requested).length - 1;
  if (values.length < count) throw new TypeError(`${requested}: takes ${count} arguments, but got ${values.length}.`);
  if (values.length > count) refuseExtra(requested, values.slice(count));
  const besideVec3 = values.some((value) =>
    isHandle(value) ? value.type === "vec3" || value.type === "mat3" : Array.isArray(value) && value.length === 3,
  );
  const args = values
    .slice(0, count)
    .map((value) => toNode(`${requested}: an argument`, value, besideVec3 ? "vec3" : undefined));
  const types = args.map((arg) => arg.type);
  const name = requested === "mul" ? productOf(types) : requested;
  const type = resultType(name, types);
  if (!type) throw new TypeError(`${requested}: cannot take (${types.join(", ")}). ${advice(name, types)}`);
  const make = (result: NodeType, operands: readonly Node[]): Node =>
    makeNode(name in PRIMITIVE_SIGNATURES ? "primitive" : "builtin", result, operands, name as never);
  if (!isMatrix(type) || !BY_COLUMN.includes(name)) return make(type, args);
  const columns = columnLanes(type).map((lanes) =>
    make(
      numericType(lanes.length),
      args.map((arg) => (isMatrix(arg.type) ? swizzleNode(arg, lanes) : arg)),
    ),
  );
  return constructNode(type, columns);
}
