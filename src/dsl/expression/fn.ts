import { once } from "../../collections.js";
import { type Declared, traceFunction } from "../ir/body.js";
import { callNodes, type Node } from "../ir/node.js";
import type { Heading, Subroutine } from "../ir/parts.js";
import { TYPES, type Type } from "../ir/types.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { checkChoice, checkFunction, checkName, reject } from "../validate/check.js";
import { toNode, toTypedNode } from "./coerce.js";
import { type Expr, wrap } from "./expr.js";
import { Grouping, isFloatVector, type Returned, type Values } from "./grouping.js";
import type { Like } from "./likes.js";

/** One parameter of a function, as in GLSL: `"vec2 p"`, or only the type. */
export type Declaration = Type | `${Type} ${string}`;

/** The type in a declaration. */
export type TypeIn<D> = D extends `${infer T extends Type} ${string}` ? T : D extends Type ? D : never;

/** The key of what a `fn` was defined with. */
export const DEFINITION = Symbol.for("isoshade.definition");

/** A `fn`, as its exporter and its query see it. */
export interface Definition {
  readonly name: string;
  readonly declared: readonly Declared[];
  /** Runs the body, the first time. */
  traced(): { readonly routine: Subroutine<Node>; readonly grouping: Grouping };
}

/** The result of `fn`: call it to build an expression, or give it to `toGLSL` or `query`. */
export interface Fn<Params extends readonly Declaration[] = readonly never[], Result = unknown> {
  (...args: { [I in keyof Params]: Like<TypeIn<Params[I]>> }): Returned<Result>;
  /** @internal */
  readonly [DEFINITION]: Definition;
}

/** Any result of `fn`. */
export type AnyFn = Pick<Fn, typeof DEFINITION>;

export const isFn = (value: unknown): value is AnyFn => typeof value === "function" && DEFINITION in value;

const PUBLIC_TYPES = /* @__PURE__ */ Object.keys(TYPES).filter((type) => type !== "word") as Type[];

/** A function of the library's, which needs no checking and may say more of itself. */
export function define<Args extends readonly unknown[], Result>(
  heading: Heading,
  declared: readonly Declared[],
  body: (...args: never) => Result,
): ((...args: Args) => Result) & AnyFn {
  const { name } = heading;
  let isTracing = false;
  const traced = once(() => {
    if (isTracing)
      throw new RangeError(`fn ${name} calls itself. Use loop() in place of a function that calls itself.`);
    let grouping!: Grouping;
    isTracing = true;
    try {
      const routine = traceFunction(declared, (variables) => {
        const result = body(...(variables.map(wrap) as never));
        grouping = new Grouping(result, "result", isFloatVector);
        const results = grouping
          .unpack(`fn ${name}: the result`, result)
          .map((value, at) => toNode(`fn ${name}: the ${grouping.names[at]}`, value));
        if (results.length === 0) reject(`fn ${name}: the result`, "one value or more", result);
        return { ...heading, outputs: results.length > 1 ? grouping.names : undefined, results };
      });
      return { routine, grouping };
    } finally {
      isTracing = false;
    }
  });

  const subjects = declared.map((each) => `${name}: ${each.name}`);
  function call(...values: Args): Result {
    if (values.length !== declared.length) {
      const wanted = declared.map((each) => `${each.type} ${each.name}`).join(", ");
      throw new TypeError(`${name}: expected (${wanted}), but got ${values.length} arguments.`);
    }
    const args = declared.map((each, at) => toTypedNode(subjects[at], values[at], each.type));
    const { routine, grouping } = traced();
    return grouping.pack(callNodes(routine, args).map(wrap)) as Result;
  }
  return Object.assign(call, { [DEFINITION]: { name, declared, traced } });
}

function parse(caller: string, params: readonly unknown[]): Declared[] {
  return params.map((declaration, index) => {
    const [type, ...words] = String(declaration).trim().split(/\s+/);
    const name = words.join(" ") || `arg${index + 1}`;
    if (name.includes(","))
      reject(`${caller}: each parameter`, 'its own item, as in ["vec2 p", "float radius"]', declaration);
    return { type: checkChoice(`${caller}: the type of ${name}`, type, PUBLIC_TYPES), name };
  });
}

type BodyOf<Params extends readonly Declaration[], Result> = (
  ...args: { [I in keyof Params]: Expr<TypeIn<Params[I]>> }
) => Result;

/** What is said of a function of the library's that an export keeps, and explains. */
export const helperHeading = (name: string, noun: string, comment: string): Heading => ({
  name,
  noun,
  comment,
  role: "function",
});

/** Like `fn`, for the library's own functions. */
export const libraryFn = <const Params extends readonly Declaration[], const Result extends Values>(
  heading: Heading,
  params: Params,
  body: BodyOf<Params, Result>,
): Fn<Params, Result> => define(heading, parse(heading.name, params), body) as never;

/**
 * Defines a function that keeps its name in the exported GLSL. The body runs once, at the first call, and may use
 * any expression from outside it. It returns one value, or several in an object or an array.
 *
 * @example
 * const ring = fn("ring", ["vec2 p", "float radius"], (p, radius) => p.length().sub(radius).abs());
 * export default ring(position, 0.6).smoothstep(0.1, 0);
 */
export function fn<const Params extends readonly Declaration[], const Result extends Values>(
  name: string,
  params: Params,
  body: BodyOf<Params, Result>,
  ...extra: NoMore
): Fn<Params, Result> {
  refuseExtra("fn", extra);
  checkName("fn: the name", name);
  if (!Array.isArray(params)) reject(`fn ${name}: the parameters`, 'a list such as ["vec2 p", "float radius"]', params);
  return define(
    { name, role: "function" },
    parse(`fn ${name}`, params),
    checkFunction(`fn ${name}: the body`, body),
  ) as never;
}
