import type { Handle } from "../ir/node.js";
import { toColourHandle, toNode } from "./coerce.js";
import type { PictureLike } from "./likes.js";

/** The key of the method by which shapes and pictures are chosen between. */
export const CHOOSE = Symbol.for("isoshade.choose");

/** Picks one of some values, given one for each item. */
export type Chooser = (values: readonly unknown[]) => Handle;

/** A shape or a picture: something made of values, which `select` and `pick` choose between value by value. */
export interface Choosable<Self> {
  /** @internal */
  [CHOOSE](caller: string, items: readonly unknown[], choose: Chooser): Self;
}

/** Beside a vec4, a vec3 is an opaque colour. */
function withAlphas(caller: string, items: readonly unknown[]): readonly unknown[] {
  const types = items.map((item, at) => toNode(`${caller}: item ${at}`, item, "vec3").type);
  if (!types.includes("vec4")) return items;
  return items.map((item, at) => (types[at] === "vec3" ? toColourHandle(caller, item) : item));
}

/** Chooses between values, shapes or pictures. */
export function chosen<R>(caller: string, items: readonly unknown[], choose: Chooser): R {
  const whole = items.find((item) => typeof item === "object" && item && CHOOSE in item) as Choosable<R> | undefined;
  return whole ? whole[CHOOSE](caller, items, choose) : (choose(withAlphas(caller, items)) as R);
}

/** A shape, or anything that is a picture. */
export type Choice = Choosable<unknown> | PictureLike;

/** Nothing more if some of these is a shape or a picture, and otherwise impossible. */
export type HoldsWhole<C> = [Chosen<C>] extends [never] ? never : unknown;

/** What choosing between some shapes or pictures gives. */
export type Chosen<S> = S extends Choosable<infer Self> ? Self : never;
