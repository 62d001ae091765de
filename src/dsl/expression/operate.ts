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

/** What an operation does with arguments of certain types. */
interface Overload {
  readonly kind: "primitive" | "builtin";
  readonly name: OperationName;
  readonly type: NodeType;
  readonly isByColumn: boolean;
}

function overloadOf(requested: OperationName, types: readonly NodeType[]): Overload {
  const name = requested === "mul" ? productOf(types) : requested;
  const type = resultType(name, types);
  if (!type) throw new TypeError(`${requested}: cannot take (${types.join(", ")}). ${advice(name, types)}`);
  const kind = name in PRIMITIVE_SIGNATURES ? "primitive" : "builtin";
  return { kind, name, type, isByColumn: isMatrix(type) && BY_COLUMN.includes(name) };
}

/** An operation, with the overloads that have been checked so far, by the number that their types make. */
interface Operation {
  readonly arity: number;
  readonly subject: string;
  readonly overloads: Map<number, Overload>;
}

const operations = new Map<OperationName, Operation>();

function operationOf(name: OperationName): Operation {
  const operation = { arity: signatureOf(name).length - 1, subject: `${name}: an argument`, overloads: new Map() };
  operations.set(name, operation);
  return operation;
}

const TYPE_NAMES = /* @__PURE__ */ Object.keys(TYPES);

const withDigit = (number: number, { type }: Node): number => number * TYPE_NAMES.length + TYPE_NAMES.indexOf(type);

const isText = (value: unknown): boolean => typeof value === "string";

const hasThreeRows = (value: unknown): boolean =>
  isHandle(value) ? value.type === "vec3" || value.type === "mat3" : Array.isArray(value) && value.length === 3;

/** Checks an operation's arguments as a GLSL compiler would, and makes its node. */
export function operationNode(requested: OperationName, values: readonly unknown[]): Node {
  const { arity, subject, overloads } = operations.get(requested) ?? operationOf(requested);
  if (values.length < arity) throw new TypeError(`${requested}: takes ${arity} arguments, but got ${values.length}.`);
  if (values.length > arity) refuseExtra(requested, values.slice(arity));
  const colourType = values.some(isText) && values.some(hasThreeRows) ? "vec3" : undefined;
  const args: Node[] = Array(arity);
  for (let at = 0; at < arity; at++) args[at] = toNode(subject, values[at], colourType);
  const key = args.reduce(withDigit, 0);
  if (!overloads.has(key))
    overloads.set(
      key,
      overloadOf(
        requested,
        args.map((arg) => arg.type),
      ),
    );
  const overload = overloads.get(key) as Overload;
  return overload.isByColumn ? byColumn(overload, args) : makeNode(overload.kind, overload.type, args, overload.name);
}

function byColumn({ kind, name, type }: Overload, args: readonly Node[]): Node {
  const columns = columnLanes(type).map((lanes) =>
    makeNode(
      kind,
      numericType(lanes.length),
      args.map((arg) => (isMatrix(arg.type) ? swizzleNode(arg, lanes) : arg)),
      name,
    ),
  );
  return constructNode(type, columns);
}
