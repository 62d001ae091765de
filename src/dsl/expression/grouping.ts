import { isHandle } from "../ir/node.js";
import { isRecord, reject } from "../validate/check.js";
import type { Expr } from "./expr.js";
import type { FloatLike, Like, TypeOf, Value } from "./likes.js";
import { isPicture } from "./picture.js";

/** One value, or several in an object or an array. */
export type Values = Value | readonly Value[] | { readonly [name: string]: Value };

/** What counts as a single value. */
type Single = number | boolean | string | { node: unknown } | readonly number[];

/** Some values as expressions, in the same grouping. */
export type Expressions<S> = S extends Single ? Expr<TypeOf<S>> : { readonly [K in keyof S]: Expr<TypeOf<S[K]>> };

/** What may stand for some values. */
export type Likes<S> = S extends Single ? Like<TypeOf<S>> : { readonly [K in keyof S]: Like<TypeOf<S[K]>> };

/** How a user has grouped some values: alone, in an array, or in an object. */
export class Grouping {
  /** A name for each value. */
  readonly names: readonly string[];
  private readonly keys?: readonly string[];
  private readonly isList: boolean;

  /** An array for which `isVector` holds is one value. */
  constructor(example: unknown, noun: string, isVector = isPlainVector) {
    this.isList = Array.isArray(example) && !isVector(example);
    if (this.isList || (isRecord(example) && !isPicture(example))) this.keys = Object.keys(example as object);
    this.names = this.keys?.map((key) => (this.isList ? `${noun}${key}` : key)) ?? [noun];
  }

  /** The values of a group, which must be like the example. */
  unpack(subject: string, group: unknown): unknown[] {
    const { keys, isList } = this;
    if (!keys) return [group];
    const fits =
      (isList ? Array.isArray(group) : isRecord(group)) && Object.keys(group as object).length === keys.length;
    if (!fits) reject(subject, isList ? `an array of ${keys.length}` : `{ ${keys.join(", ")} }`, group);
    return keys.map((key) => (group as Record<string, unknown>)[key]);
  }

  pack(values: readonly unknown[]): unknown {
    if (!this.keys) return values[0];
    return this.isList ? values : Object.fromEntries(this.keys.map((key, at) => [key, values[at]]));
  }
}

const isPlainVector = (items: readonly unknown[]): boolean => items.every((item) => typeof item === "number");

/** Whether an array is 2 to 4 floats, which a `fn` returns as a vector. */
export const isFloatVector = (items: readonly unknown[]): boolean =>
  isPlainVector(items) ||
  (items.length >= 2 &&
    items.length <= 4 &&
    items.every((item) => typeof item === "number" || (isHandle(item) && item.type === "float")));

/** What a `fn` gives for what its body returns. */
export type Returned<R> = R extends readonly FloatLike[] & { readonly length: 2 | 3 | 4 }
  ? Expr<TypeOf<R>>
  : R extends Value
    ? Expr<TypeOf<R>>
    : Expressions<R>;
