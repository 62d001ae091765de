import type { Body } from "./body.js";
import type { Lowered } from "./lowered.js";
import type { FormatConstant } from "./packing.js";
import { INPUT_TYPES, type InputName, type Routine, type SharedData, type Subroutine } from "./parts.js";
import type { BuiltinName } from "./signatures.js";
import type { NodeType, Type } from "./types.js";

/** The kinds of node that only the source graph has, and what each holds beside its arguments. */
interface SourceData {
  builtin: BuiltinName;
  /** An operand that is lowered already, as the body of a built-in is given it. */
  lowered: Lowered;
  /** A constant that is known only when the picture is drawn. */
  format: FormatConstant;
  /** Its argument, with a name for the variable that holds it. */
  label: string;
  /**
   * Its first argument, which is the coverage of a shape that is painted. The others are the shape's field, the pixels
   * in one unit of that, and for a stroke its half width in pixels.
   */
  painted: undefined;
  /**
   * Its first argument, which is a colour in whatever form its maker keeps one. It shows the second, through the mask or
   * condition that is the third, over the fourth if there is one.
   */
  stacked: undefined;
  /** Its argument, which repeats after this many seconds. */
  cyclic: number;
  /** Its argument, of which every bit counts. */
  bitForBit: undefined;
  /** Its argument, which is a derivative of this order. */
  derivative: number;
  /**
   * Its first argument, which is drawn in a place of its own. In a flat place the others are the length of one unit
   * there, and the distance to the place. They serve only to find a picture's field.
   */
  framed: undefined;
  /** Its first argument, which is this end of a camera's line of sight. The others are the eye, the target and which way is up. */
  viewpoint: "eye" | "target";
  /** Its first argument, which is the colour of a solid. The second is the solid's field in a plane that faces the camera. */
  sectioned: undefined;
}

export type Kind = keyof SharedData<unknown> | keyof SourceData;

type NodeData = SharedData<Node> & SourceData;

/** What a value can vary with: the frame, the pixel, or the variables of a body. */
export type Scope = "frame" | "pixel" | Body;

/** One immutable node of the source graph. */
export type Node<K extends Kind = Kind> = {
  [Each in K]: {
    readonly kind: Each;
    readonly type: NodeType;
    readonly args: readonly Node[];
    readonly data: NodeData[Each];
    /** Empty for a constant. */
    readonly scopes: readonly Scope[];
  };
}[K];

/** Anything that wraps a node of type `T`: an expression, seen without its methods. */
export interface Handle<T extends Type = Type> {
  /** The expression's GLSL type. */
  readonly type: T;
  /** @internal */
  readonly node: Node;
}

export const isHandle = (value: unknown): value is Handle => (value as Handle | undefined)?.node?.kind !== undefined;

/** The kinds of node that only say something about their first argument. */
export type Mark =
  "label" | "painted" | "stacked" | "cyclic" | "bitForBit" | "derivative" | "framed" | "viewpoint" | "sectioned";

const MARKS: ReadonlySet<Kind> = /* @__PURE__ */ new Set<Mark>([
  "label",
  "painted",
  "stacked",
  "cyclic",
  "bitForBit",
  "derivative",
  "framed",
  "viewpoint",
  "sectioned",
]);

export const isMark = (node: Node): node is Node<Mark> => MARKS.has(node.kind);

/** Whether a node is a product with a texture's gain, which lowering drops for bytes. */
export const isGained = ({ args }: Node): boolean =>
  args.length === 2 && args[1].kind === "format" && args[1].data.name === "gain";

const NONE: readonly never[] = [];

function holdsAll(scopes: readonly Scope[], others: readonly Scope[]): boolean {
  for (let at = 0; at < others.length; at++) if (!scopes.includes(others[at])) return false;
  return true;
}

/** Most nodes can share the list of one of their arguments. */
function united(a: readonly Scope[], b: readonly Scope[]): readonly Scope[] {
  if (a === b || holdsAll(a, b)) return a;
  return holdsAll(b, a) ? b : a.concat(b.filter((scope) => !a.includes(scope)));
}

export function makeNode<K extends Kind>(
  kind: K,
  type: NodeType,
  args: readonly Node[],
  data: NodeData[K],
  ownScopes: readonly Scope[] = NONE,
): Node {
  let scopes = ownScopes;
  for (let at = 0; at < args.length; at++) scopes = united(scopes, args[at].scopes);
  return { kind, type, args, data, scopes } as Node;
}

/** The same node over other arguments. */
export const withArguments = (node: Node, args: readonly Node[]): Node =>
  args.every((arg, at) => arg === node.args[at])
    ? node
    : makeNode(node.kind, node.type, args, node.data, node.scopes.includes("frame") ? ["frame"] : []);

export const constantNode = (type: NodeType, values: readonly number[]): Node =>
  makeNode("constant", type, NONE, values);

const PER_FRAME: readonly InputName[] = ["time", "timeRest", "resolution", "mouse"];

const INPUT_NODES = /* @__PURE__ */ Object.fromEntries(
  (Object.keys(INPUT_TYPES) as InputName[]).map((name) => [
    name,
    makeNode("input", INPUT_TYPES[name], [], name, [PER_FRAME.includes(name) ? "frame" : "pixel"]),
  ]),
);

/** The one node for an input. */
export const inputNode = (name: InputName): Node => INPUT_NODES[name];

/** The results of a call or a loop, each as a node. */
export function resultNodes(node: Node, { results }: Routine<Node>): Node[] {
  const args = [node];
  return results.map(({ type }, place) => makeNode("result", type, args, place));
}

/** Calls a function with its declared arguments, and gives its results. */
export function callNodes(routine: Subroutine<Node>, args: readonly Node[]): Node[] {
  const captured = routine.params.slice(args.length);
  const readsFrame = routine.results.some(({ scopes }) => scopes.includes("frame"));
  return resultNodes(makeNode("call", "float", args.concat(captured), routine, readsFrame ? ["frame"] : NONE), routine);
}
