import type { BuiltinName, PrimitiveName } from "./signatures.js";

/** The types with two to four components. */
export type VectorType = "vec2" | "vec3" | "vec4";
/** The types that componentwise math accepts. */
export type NumericType = "float" | VectorType;
/** Every type that an expression can have. */
export type Type = NumericType | "bool" | "mat2";
/** A `word` is the 24-bit state of the hash. It never reaches a user. */
export type NodeType = Type | "word";

/** The least and the greatest value that any component of a node can take. */
export type Bounds = readonly [low: number, high: number];

/**
 * The values that come from outside. `pixel` is `fragCoord` when that is known to be a pixel's centre, and
 * `timeRest` is what rounding the time to float32 took away.
 */
export type InputName =
  "timeRest" | "pixel" | "fragCoord" | "uv" | "position" | "resolution" | "mouse" | "time" | "frontFacing";

/** What a control for a param should offer. These are hints: a value outside them is used as it is. */
export interface ParamOptions {
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  /** Offer a colour picker. True when the default is a CSS colour. */
  readonly colour?: boolean;
}

/** A param as it was declared. */
export interface Param extends ParamOptions {
  readonly name: string;
  readonly type: Type;
  readonly initial: readonly number[];
}

/**
 * The body of a function or a loop. It is closed: `results` depend on nothing but `params`, which
 * stand for the arguments of the call or loop node, in order.
 */
export interface Routine {
  readonly name: string;
  readonly params: readonly Node[];
  readonly results: readonly Node[];
}

/** A loop's body. Its params are the state, then what it captured; `results` is the next state. */
export interface Loop extends Routine {
  readonly count: number;
  readonly index: Node;
  readonly columns: readonly Column[];
}

/** A float variable that takes the next of `values` at each turn of its loop. */
export interface Column {
  readonly variable: Node;
  readonly values: readonly number[];
}

/** What each kind of node holds beside its arguments. */
export interface NodeData {
  constant: readonly number[];
  input: InputName;
  param: Param;
  /** An argument of a function, or the state or index of a loop; holds a name for it. */
  variable: string;
  /** Its argument, with a name for the temporary that holds it. */
  label: string;
  /** Its argument, which is the distance of a shape that is painted. */
  painted: undefined;
  /** Its argument, of which every bit counts. */
  bitForBit: undefined;
  /**
   * Its first argument, which is drawn in a place of its own. In a flat place the others are the length of one unit
   * there, and the distance to the place. They serve only to find a picture's field.
   */
  framed: undefined;
  /** The components of its arguments, end to end. */
  construct: undefined;
  swizzle: readonly number[];
  primitive: PrimitiveName;
  builtin: BuiltinName;
  /** A call of one of GLSL's own functions. Only native shaders have these. */
  native: { readonly name: string; readonly bounds: Bounds };
  /** The bytes of the named texture at a texel that lies within it, counted from the bottom left. */
  texel: string;
  textureSize: string;
  call: Routine;
  loop: Loop;
  /** One part of the final state of its argument, a loop. */
  result: number;
}

export type Kind = keyof NodeData;

/** One immutable node of the graph. */
export type Node<K extends Kind = Kind> = {
  [Each in K]: {
    readonly kind: Each;
    readonly type: NodeType;
    readonly args: readonly Node[];
    readonly data: NodeData[Each];
    /** 0 if constant, 1 if it reads inputs, and more for each function or loop whose variables it reads. */
    readonly depth: number;
    /** Known once the node is lowered. */
    readonly bounds: Bounds | undefined;
  };
}[K];

/** Anything that wraps a node of type `T`: an expression, seen without its methods. */
export interface Handle<T extends Type = Type> {
  /** The expression's GLSL type. */
  readonly type: T;
  /** The graph behind the expression. Its shape may change in any release. */
  readonly node: Node;
}

export const SIZES: Readonly<Record<NodeType, number>> = {
  float: 1,
  bool: 1,
  word: 1,
  vec2: 2,
  vec3: 3,
  vec4: 4,
  mat2: 4,
};

export const numericType = (size: number): NumericType => (size === 1 ? "float" : (`vec${size}` as VectorType));

/** How a type is held once only componentwise math is left: a mat2 as a vec4. */
export const storedType = (type: NodeType): NodeType => (type === "mat2" ? "vec4" : type);

export const isVector = (type: NodeType): boolean => type.startsWith("vec");

export const isHandle = (value: unknown): value is Handle => (value as Handle | undefined)?.node?.kind !== undefined;

export function makeNode<K extends Kind>(
  kind: K,
  type: NodeType,
  args: readonly Node[],
  data: NodeData[K],
  leastDepth = 0,
  bounds?: Bounds,
): Node {
  let depth = leastDepth;
  for (const arg of args) depth = Math.max(depth, arg.depth);
  return { kind, type, args, data, depth, bounds } as Node;
}

export const constantNode = (type: NodeType, values: readonly number[]): Node => makeNode("constant", type, [], values);

const inputs: Partial<Record<InputName, Node>> = {};

/** The one node for an input. */
export function inputNode(name: InputName): Node {
  inputs[name] ??= makeNode(
    "input",
    name.startsWith("time") ? "float" : name === "frontFacing" ? "bool" : "vec2",
    [],
    name,
    1,
  );
  return inputs[name];
}
