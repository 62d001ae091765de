/**
 * The type of a last parameter `...extra`, which must stay empty. JavaScript drops extra arguments, so p5's
 * `circle(x, y, r)` or `a.over(b, c)` would quietly draw the wrong thing.
 */
export type NoMore = [];

/** Refuses the arguments that a function has no parameter for. */
export function refuseExtra(caller: string, extra: readonly unknown[]): void {
  // As in radii.map(sdf.circle), where the index and the array do no harm.
  const isMapped =
    extra.length === 2 && typeof extra[0] === "number" && Array.isArray(extra[1]) && extra[0] in extra[1];
  if (extra.length > 0 && !isMapped)
    throw new TypeError(`${caller} got ${extra.length} argument${extra.length === 1 ? "" : "s"} too many.`);
}
