import { camelCase } from "../../words.js";
import { isLiteral, type Labels, type Lowered } from "../ir/lowered.js";
import type { PrimitiveName } from "../ir/signatures.js";

/** What each operation makes of the value that it works on. */
const ADJECTIVES: Readonly<Record<PrimitiveName, string>> = {
  add: "shifted",
  sub: "shifted",
  mul: "scaled",
  quotient: "scaled",
  root: "rootOf",
  neg: "negated",
  abs: "absolute",
  floor: "floored",
  min: "limited",
  max: "limited",
  step: "stepped",
  lessThan: "tested",
  lessThanEqual: "tested",
  same: "tested",
  and: "tested",
  or: "tested",
  not: "tested",
  select: "chosen",
  exponent: "exponentOf",
  mantissa: "mantissaOf",
  powerOfTwo: "twoTo",
  word: "hashed",
  stir: "hashed",
  unit: "hashed",
};

/** How far back a name is looked for. */
const MOST_STEPS = 16;

function ownName(node: Lowered): string | undefined {
  if (node.kind === "input") return node.data === "pixel" ? "fragCoord" : node.data;
  if (node.kind === "variable" || node.kind === "param" || node.kind === "lookup") return node.data.name;
  if (node.kind === "texel" || node.kind === "textureSize")
    return node.data + (node.kind === "texel" ? "Texel" : "Size");
  const [source] = node.args;
  if (node.kind !== "result" || source.kind !== "call") return undefined;
  const { name, noun, outputs } = source.data;
  return outputs?.[node.data] ?? noun ?? `${name}Value`;
}

const chiefOperand = ({ args }: Lowered): Lowered | undefined =>
  args.find((arg) => !isLiteral(arg) && arg.type !== "bool") ?? args[0];

/** The name of the nearest value that a node is made from. */
function subjectOf(start: Lowered, labels: Labels): string {
  let [node, lane]: [Lowered | undefined, string] = [start, ""];
  for (let steps = 0; node && steps < MOST_STEPS; steps++) {
    const name = labels.get(node)?.name ?? ownName(node);
    if (name) return name + lane;
    lane = node.kind === "swizzle" && node.type === "float" ? ("XYZW"[node.data[0]] ?? "") : "";
    node = chiefOperand(node);
  }
  return "value";
}

/** A name for a value: the author's, or else one that says what it is made from, such as `scaledTime`. */
export function wishFor(node: Lowered, labels: Labels, subject = subjectOf(node, labels)): string {
  const name = labels.get(node)?.name ?? ownName(node);
  if (name) return name;
  if (node.kind === "constant") return "constant";
  if (node.type === "bool") return `${subject}Test`;
  if (node.kind === "native") return camelCase(`${node.data.name}Of`, subject);
  if (node.kind !== "primitive") return node.kind === "construct" && node.type === "vec2" ? "point" : `${subject}Parts`;
  return node.data === "mul" && node.args[0] === node.args[1]
    ? `${subject}Squared`
    : camelCase(ADJECTIVES[node.data], subject);
}

/** Names for a value, from the shortest to the most telling. */
export function wishesFor(node: Lowered, labels: Labels): string[] {
  const operand = chiefOperand(node);
  const plain = wishFor(node, labels);
  return operand && operand.args.length > 0 && operand.kind !== "swizzle" && wishFor(operand, labels) !== plain
    ? [plain, wishFor(node, labels, wishFor(operand, labels))]
    : [plain];
}
