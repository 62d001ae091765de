import { type AnyFn, type Declaration, type Fn, isFn } from "../dsl/expression/fn.js";
import { isShape, type Shape } from "../dsl/library/sdf/shape.js";
import { isSolid, type Solid } from "../dsl/library/sdf3/solid.js";
import { reject } from "../dsl/validate/check.js";
import type { ImageOptions } from "../runtime/frame.js";
import { type FnQuery, queryFn } from "./fn-query.js";
import { QueryFrame } from "./query-frame.js";
import { queryShape, type ShapeQuery } from "./shape-query.js";
import { querySolid, type SolidQuery } from "./solid-query.js";

/**
 * Compiles a shape or a solid for hit tests and collisions, or a `fn` to call on the CPU. The answers are the floats that a render
 * or an exact export would use.
 *
 * @example
 * const wall = query(sdf.box([2, 1]));
 * if (wall.distance(ball.x, ball.y) < ball.radius) wall.normal(ball.x, ball.y, bounce);
 */
export function query<Params extends readonly Declaration[], Result>(
  source: Fn<Params, Result>,
  options?: Partial<ImageOptions>,
): FnQuery<Params, Result>;
export function query(source: Shape, options?: Partial<ImageOptions>): ShapeQuery;
export function query(source: Solid, options?: Partial<ImageOptions>): SolidQuery;
export function query(source: Shape | Solid | AnyFn, options: Partial<ImageOptions> = {}): unknown {
  if (isFn(source)) return queryFn(source, new QueryFrame(options));
  if (isSolid(source)) return querySolid(source, new QueryFrame(options));
  if (!isShape(source))
    reject("query: the first argument", "a shape, such as sdf.circle(1), a solid, or the result of fn()", source);
  return queryShape(source, new QueryFrame(options));
}
