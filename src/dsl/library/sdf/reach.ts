import {
  type Float,
  type FloatLike,
  float,
  fromLanes,
  HUGE,
  indices,
  type Point,
  type PointType,
  type Vec3,
  vec3,
} from "../../language/index.js";

/**
 * A shape's support function in one unit direction. No point of it lies further that way than x. That limit moves out
 * by at most y for each unit that the shape is offset outwards, and in by at least z for each unit inwards.
 */
export type Reach = Vec3;

/** A reach past this counts as having no end, however it has been scaled. */
export const HORIZON = 1e15;

export const endless = (): Reach => vec3(HUGE, 0, 0);

export const nowhere = (): Reach => vec3(-HUGE, 0, HUGE);

/** That of a shape whose field is a true distance. */
export const exactly = (extent: FloatLike): Reach => vec3(extent, 1, 1);

export const shifted = (reach: Reach, by: FloatLike): Reach =>
  vec3(reach.x.add(by).named("extent"), reach.yz).named("reach");

/** That of the shape after an `offset`. */
export const grown = (reach: Reach, by: Float): Reach =>
  shifted(reach, by.mul(by.greaterThan(0).select(reach.y, reach.z)));

/** That of what is in either shape. */
export const further = (a: Reach, b: Reach): Reach =>
  vec3(a.xy.max(b.xy).named("further"), a.z.min(b.z)).named("reach");

/** That of what is in both. */
export const nearer = (a: Reach, b: Reach): Reach => a.x.lessThan(b.x).select(a, b).named("reach");

export const axesOf = (type: PointType): number[] => indices(type === "vec2" ? 2 : 3);

/** A point from what each axis gives. */
export const alongAxes = (type: PointType, component: (axis: number) => FloatLike): Point =>
  fromLanes(axesOf(type).map((axis) => float(component(axis)))) as never;

/** The least and the greatest corner of a box. */
export type Box = [min: Point, max: Point];

/** The box of a shape, from its reach in each direction. */
export function cornersOf(type: PointType, reachTowards: (direction: Point) => Reach): Box {
  const corner = (sign: number): Point =>
    alongAxes(type, (axis) => reachTowards(alongAxes(type, (each) => (each === axis ? sign : 0))).x).mul(sign);
  return [corner(-1), corner(1)];
}
