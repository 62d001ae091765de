import { asVec3, greatestOf, numbersIn, type Point, reject, type Vec3 } from "../../language/index.js";

/** A point of a solid's tree, which types it as that of a shape. */
export const inSpace = (p: Point): Vec3 => p as never;

/** A vector, as a solid's tree types it. */
export const toPoint = (v: Vec3): Point => v as never;

/** A move in space, as a step of a tree. */
export const moveOf =
  (move: (v: Vec3) => Vec3) =>
  (p: Point): Point =>
    toPoint(move(inSpace(p)));

/** A direction as a unit vector. One that varies counts as +y while it is zero. */
export function asDirection(subject: string, value: unknown): Vec3 {
  // As a vec3, a string would be a colour.
  if (typeof value === "string") reject(subject, "a direction, such as [0, 1, 0]", value);
  const given = asVec3(subject, value);
  if (numbersIn(given)?.every((lane) => lane === 0)) reject(subject, "a direction that is not zero", value);
  // Its own length may underflow.
  const longest = greatestOf(given.abs());
  return longest.greaterThan(0).select(given.div(longest).normalize(), [0, 1, 0]).named("axis");
}
