import { FAR } from "../dsl/library/sdf/edges.js";
import { reject } from "../dsl/validate/check.js";
import { componentsOf } from "./fn-query.js";
import { ask } from "./list-query.js";
import type { Probe } from "./probe.js";

/** Where a ray meets a solid. */
export interface RayHit {
  /** From the ray's origin, whatever the length of its direction. It is 0 for a ray that starts inside. */
  readonly distance: number;
  /** The point on the surface. */
  readonly point: [x: number, y: number, z: number];
  /** The unit direction out of the solid there. */
  readonly normal: [x: number, y: number, z: number];
}

/** How far out a cast in float32 may be, as a share of the lengths in it. */
const ROUGHNESS = 4e-6;

/** A ray comes from far away if it is this many times as long as its hit is from [0, 0, 0]. */
const FAR_ORIGIN = 16;

/** A ray that runs along a face takes short steps. It is followed for this many legs before it may step over something thin. */
const CAREFUL_LEGS = 32;

/** What a cast asks of a solid. `marcher` is that of `legOf`. */
export interface RayProbes {
  readonly distance: Probe;
  normal(): Probe;
  marcher(): Probe;
}

export function raycast(
  { distance, normal, marcher }: RayProbes,
  origin: ArrayLike<number>,
  direction: ArrayLike<number>,
  far = Infinity,
): RayHit | null {
  const [from, way] = [
    componentsOf("raycast: the origin", origin, "vec3"),
    componentsOf("raycast: the direction", direction, "vec3"),
  ];
  const length = Math.hypot(...way);
  if (length === 0) reject("raycast: the direction", "a vector that is not zero", direction);
  if (typeof far !== "number" || !(far >= 0)) reject("raycast: far", "a distance of 0 or more", far);
  const unit = way.map((lane) => lane / length);
  const along = (t: number) => from.map((lane, axis) => lane + unit[axis] * t) as RayHit["point"];
  const sizeAt = (t: number): number => Math.hypot(...along(t));
  const roughness = (start: number, end: number): number => ROUGHNESS * (sizeAt(start) + end - start);
  function hitFrom(start: number): number | undefined {
    const ray = [...along(start), ...unit];
    const gapAt = (t: number): number => ask<number[]>(distance, along(start + t), [0])[0];
    for (let [leg, travelled] = [0, 0]; leg <= CAREFUL_LEGS; leg++) {
      const given = [...ray, travelled, Math.max(Math.min(far, FAR) - start, 0), Number(leg === CAREFUL_LEGS)];
      const [reached, isHit, isOver] = ask<number[]>(marcher(), given, [0, 0, 0]);
      // The tolerance grows along a ray, and in the end takes in a floor that it only runs beside.
      if (isOver)
        return isHit && (leg < CAREFUL_LEGS || gapAt(reached) < gapAt(travelled) / 2) ? start + reached : undefined;
      travelled = reached;
    }
    return undefined;
  }

  let [start, end] = [0, hitFrom(0)];
  // A far origin is rounded too coarsely for what it hits, so the last of the way is cast again from close by.
  if (end !== undefined && end > FAR_ORIGIN * sizeAt(end)) {
    start = end - FAR_ORIGIN * roughness(0, end);
    end = hitFrom(start);
  }
  if (end === undefined) return null;
  const outwards = ask<RayHit["normal"]>(normal(), along(end), [0, 0, 0]);
  // A hit may land just through a very thin wall, where the normal is that of the far side.
  if (end > 0 && outwards.reduce((sum, lane, axis) => sum + lane * unit[axis], 0) >= 0)
    ask(normal(), along(Math.max(end - roughness(start, end), 0)), outwards);
  return { distance: end, point: along(end), normal: outwards };
}
