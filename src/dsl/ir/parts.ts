import type { PrimitiveName } from "./signatures.js";
import type { Type } from "./types.js";

// What the source graph and the lowered program have in common. `N` is the node of either.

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

export const INPUT_TYPES: Readonly<Record<InputName, Type>> = {
  time: "float",
  timeRest: "float",
  pixel: "vec2",
  fragCoord: "vec2",
  uv: "vec2",
  position: "vec2",
  resolution: "vec2",
  mouse: "vec2",
  frontFacing: "bool",
};

/** An argument of a function, or the state or index of a loop. */
export interface Variable {
  readonly name: string;
  /** It only counts turns or cells, so it has no slope. */
  readonly isCounter?: boolean;
  /** It stands for a constant that is given later, and is built into each function that captures it. */
  readonly isBlank?: boolean;
  /** What every caller promises of it. */
  readonly bounds?: Bounds;
}

/**
 * The body of a function or a loop. It is closed: `results` depend on nothing but `params`, which stand for the
 * arguments of the call or loop node, in order. What it uses from outside comes last among them.
 */
export interface Routine<N> {
  readonly params: readonly N[];
  readonly results: readonly N[];
  /** A loop stops before any turn at which this holds. It never reads the index. */
  readonly until?: N;
}

/**
 * Why there is a function. A `"primitive"` is a formula of the library's, whose arguments are often constants. A
 * `"field"` is one polygon, repetition or fractal. A `"named"` shape was given its name, and any other `"shape"` was
 * not. Only a `"function"` is sure to be kept in an export.
 */
export type Role = "function" | "primitive" | "field" | "named" | "shape";

/**
 * The promise of a true distance: it changes no faster than the point moves. So its value at the centre of a tile bounds
 * it all over the tile, even where it comes from a search that intervals cannot follow.
 */
export interface Lipschitz {
  /** How far rounding can take it from the truth. */
  readonly error: number;
  /** Further from the edge than this it has the right sign, but may be too large. */
  readonly horizon?: number;
  /** How many sectors it folds the plane into, which adds to the rounding. `"first"` is the argument after the point. */
  readonly sectors?: number | "first";
}

/** A promise holds for places and sizes up to this. Beyond it, the squares in a distance may saturate. */
export const MOST_TRUSTED = 1e6;

/** What is said of a function, beside its body. */
export interface Heading {
  readonly name: string;
  readonly role: Role;
  /** What its result is, as a name for a variable. */
  readonly noun?: string;
  /** The name of each result, if there are several. */
  readonly outputs?: readonly string[];
  /** A line for the reader of an export. It is never a user's text. */
  readonly comment?: string;
  /** Its one result is a distance from its first argument. */
  readonly lipschitz?: Lipschitz;
}

export interface Subroutine<N> extends Routine<N>, Heading {
  /** How many of its params were declared. It captured the rest. */
  readonly declared: number;
}

/** A loop's body. Its first params are the state, and `results` is the next state. */
export interface Loop<N> extends Routine<N> {
  readonly count: number;
  readonly index: N;
  /** Each turn improves an estimate, and most pixels stop after the first. It may be cut short to fit the limits. */
  readonly isRefining?: boolean;
}

/** Numbers to be read by their index. */
export interface Column {
  /** That of its table. */
  readonly name: string;
  readonly values: readonly number[];
}

/** A call of one of GLSL's own functions. Only native shaders have these. */
export interface NativeCall {
  readonly name: string;
  readonly bounds: Bounds;
}

/** What each kind of node holds beside its arguments. */
export interface SharedData<N> {
  constant: readonly number[];
  input: InputName;
  param: Param;
  variable: Variable;
  /** The components of its arguments, end to end. */
  construct: undefined;
  swizzle: readonly number[];
  primitive: PrimitiveName;
  native: NativeCall;
  /** The number at a whole index that lies within the column. */
  lookup: Column;
  /**
   * The bytes of the named texture at a texel that lies within it, counted from the bottom left. In the source
   * graph, it may be the floats of a pixel instead, which lowering unpacks from bytes.
   */
  texel: string;
  textureSize: string;
  call: Subroutine<N>;
  loop: Loop<N>;
  /** One of the results of its argument, a call or a loop. Those have no value of their own. */
  result: number;
}

/** Everything that a body works out. */
export const endsOf = <N>({ results, until }: Routine<N>): readonly N[] => (until ? [...results, until] : results);
