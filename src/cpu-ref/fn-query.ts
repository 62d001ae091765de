import { type AnyFn, DEFINITION, type Declaration, type TypeIn } from "../dsl/expression/fn.js";
import type { Returned } from "../dsl/expression/grouping.js";
import type { Handle } from "../dsl/ir/node.js";
import { laneCount, type NodeType } from "../dsl/ir/types.js";
import { refuseExtra } from "../dsl/validate/arity.js";
import { checkChoice, checkFinite, reject } from "../dsl/validate/check.js";
import type { ImageOptions } from "../runtime/frame.js";
import { prepareFn } from "./prepare.js";
import type { Numbers } from "./probe.js";
import type { QueryFrame } from "./query-frame.js";

/** A value of some type in plain numbers. */
type Plain<T> = T extends "float" ? number : T extends "bool" ? boolean : number[];

type PlainArgument<T> = T extends "float" | "bool" ? Plain<T> : ArrayLike<number>;

type PlainResult<R> = R extends Handle<infer T> ? Plain<T> : { -readonly [K in keyof R]: PlainResult<R[K]> };

/** A compiled `fn`. Its answers are the floats that its exact export gives on a GPU. */
export interface FnQuery<Params extends readonly Declaration[] = readonly Declaration[], Result = unknown> {
  /** Its result for some arguments: numbers, booleans, and arrays for vectors and matrices. */
  at(...args: { [I in keyof Params]: PlainArgument<TypeIn<Params[I]>> }): PlainResult<Returned<Result>>;
  /** Its results for many calls. `inputs` has the components of each call's arguments end to end, and `out` gets those of its results. */
  each<Out extends Numbers = Float32Array>(inputs: ArrayLike<number>, out?: Out): Out;
  /** Changes the time, params or textures. What is left out stays as it was. */
  update(options: Partial<ImageOptions>): void;
}

const totalLanes = (values: readonly { readonly type: NodeType }[]): number =>
  values.reduce((sum, { type }) => sum + laneCount(type), 0);

export function componentsOf(subject: string, value: unknown, type: NodeType): number[] {
  if (type === "bool") return [Number(checkChoice(subject, value, [true, false]))];
  if (type === "float") return [checkFinite(subject, value)];
  const fits = typeof value === "object" && (value as ArrayLike<number> | null)?.length === laneCount(type);
  if (!fits) reject(subject, `an array of ${laneCount(type)} numbers`, value);
  return Array.from(value as ArrayLike<unknown>, (part) => checkFinite(`${subject}: each component`, part));
}

export function queryFn(f: AnyFn, frame: QueryFrame): FnQuery {
  const { name, declared, traced } = f[DEFINITION];
  const { routine, grouping } = traced();
  const probe = frame.probe(prepareFn("query", f), "arguments", totalLanes(declared));
  const [inputs, answers] = [new Float64Array(totalLanes(declared)), new Float32Array(totalLanes(routine.results))];

  function at(...args: unknown[]): unknown {
    refuseExtra(`${name}.at`, args.slice(declared.length));
    let lane = 0;
    for (const [place, { type, name: label }] of declared.entries()) {
      inputs.set(componentsOf(`${name}: ${label}`, args[place], type), lane);
      lane += laneCount(type);
    }
    probe.run(inputs, answers);
    const rest = [...answers];
    const results = routine.results.map(({ type }) => {
      const numbers = rest.splice(0, laneCount(type));
      return type === "bool" ? numbers[0] === 1 : type === "float" ? numbers[0] : numbers;
    });
    return grouping.pack(results);
  }

  function each(
    list: ArrayLike<number>,
    out: Numbers = new Float32Array(probe.countOf(list) * answers.length),
  ): Numbers {
    probe.run(list, out);
    return out;
  }

  return { at, each, update: (options) => frame.update(options) } as FnQuery;
}
