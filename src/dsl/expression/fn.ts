import { makeNode, type Node, type Routine, type Type } from "../ir/node.js";
import { functionCaptures, inside, nextDepth, variableNode } from "../ir/routine.js";
import { checkCount } from "../validate/arity.js";
import { checkChoice, checkFunction, checkName, reject } from "../validate/check.js";
import { toNode, toTypedNode } from "./coerce.js";
import { type Expr, wrap } from "./expr.js";
import type { Like, TypeOf, Value } from "./likes.js";

/** One parameter of a function, as in GLSL: `"vec2 p"`, or only the type. */
export type Declaration = Type | `${Type} ${string}`;

type Declared<D> = D extends `${infer T extends Type} ${string}` ? T : D extends Type ? D : never;

const TYPES: readonly Type[] = ["float", "vec2", "vec3", "vec4", "bool", "mat2"];

/**
 * Defines a function that keeps its name in the exported GLSL. The body runs once, at the first call, and may use
 * any expression from outside it.
 *
 * @example
 * const ring = fn("ring", ["vec2 p", "float radius"], (p, radius) => p.length().sub(radius).abs());
 * export default ring(position, 0.6).smoothstep(0.1, 0);
 */
export function fn<const Params extends readonly Declaration[], const Result extends Value>(
  name: string,
  params: Params,
  body: (...args: { [I in keyof Params]: Expr<Declared<Params[I]>> }) => Result,
): (...args: { [I in keyof Params]: Like<Declared<Params[I]>> }) => Expr<TypeOf<Result>> {
  checkCount("fn(name, params, body)", arguments);
  checkName("fn: the name", name);
  if (!Array.isArray(params)) reject(`fn ${name}: the parameters`, 'a list such as ["vec2 p", "float radius"]', params);
  checkFunction(`fn ${name}: the body`, body);
  const declared = params.map((declaration: unknown, index) => {
    const [type, ...words] = String(declaration).trim().split(/\s+/);
    const label = words.join(" ") || `arg${index + 1}`;
    if (label.includes(","))
      reject(`fn ${name}: each parameter`, 'its own item, as in ["vec2 p", "float radius"]', declaration);
    return { type: checkChoice(`fn ${name}: the type of ${label}`, type, TYPES), label };
  });

  function trace(): Routine {
    const variables = declared.map(({ type, label }) => variableNode(type, label));
    const result = inside(() => toNode(`fn ${name}: the result`, body(...(variables.map(wrap) as never))));
    return { name, params: [...variables, ...functionCaptures(result, variables, nextDepth())], results: [result] };
  }

  let routine: Routine | undefined;
  return (...values) => {
    if (values.length !== declared.length) {
      throw new TypeError(`${name}: expected (${params.join(", ")}), but got ${values.length} arguments.`);
    }
    const args: Node[] = declared.map(({ type, label }, index) =>
      toTypedNode(`${name}: ${label}`, values[index], type),
    );
    routine ??= trace();
    return wrap(makeNode("call", routine.results[0].type, [...args, ...routine.params.slice(args.length)], routine));
  };
}
