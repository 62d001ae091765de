import {
  asCount,
  asFloat,
  asSize,
  asSizes,
  asVec2,
  asVec3,
  type Bounds,
  cached,
  camelCase,
  define,
  type Float,
  type FloatLike,
  float,
  type Handle,
  type Lipschitz,
  refuseExtra,
  SUM_LIMIT,
  type Vec2,
  type Vec3,
  type Vec4,
  vec2,
} from "../../language/index.js";
import type { Space } from "./field.js";
import { exactly } from "./reach.js";
import { PLANE, type Shape } from "./shape.js";
import { makeTree, type Rules, type ShapeTree } from "./tree.js";

/** A true signed distance, and how far the shape goes in a unit direction: `HUGE` where it has no end. */
export interface Geometry<P = Vec2> extends Pick<ShapeTree, "lipschitz"> {
  distance(p: P): Float;
  extent(direction: P): FloatLike;
}

const atLeast = (least: number): Bounds => [least, SUM_LIMIT];

const countFrom = (least: number) =>
  ({
    type: "float",
    bounds: atLeast(least),
    read: (subject: string, value: unknown) => asCount(subject, value, least),
  }) as const;

/** What an argument of a shape can be. */
const KINDS = {
  float: { type: "float", bounds: undefined, read: asFloat },
  point: { type: "vec2", bounds: undefined, read: asVec2 },
  size: { type: "float", bounds: atLeast(0), read: asSize },
  sizes: { type: "vec2", bounds: atLeast(0), read: asSizes },
  point3: { type: "vec3", bounds: undefined, read: asVec3 },
  sizes3: {
    type: "vec3",
    bounds: atLeast(0),
    read: (subject: string, value: unknown) => asSizes(subject, value, "vec3") as unknown as Vec3,
  },
  corners: { type: "vec4", bounds: atLeast(0), read: (_: string, radii: unknown) => radii as Vec4 },
  twoOrMore: countFrom(2),
  threeOrMore: countFrom(3),
} as const;

export type Kinds = Readonly<Record<string, keyof typeof KINDS>>;
export type Arguments<K extends Kinds> = { [Name in keyof K]: ReturnType<(typeof KINDS)[K[Name]]["read"]> };
export type Defaults<K extends Kinds> = { readonly [Name in keyof K]?: (earlier: Arguments<K>) => unknown };

/** The tree of a shape with no parts. */
export const leaf = (form: "primitive" | "field", word: string, { distance, extent, lipschitz }: Geometry): ShapeTree =>
  makeTree({
    lipschitz,
    form,
    word,
    parts: [],
    distance: { combine: (_, p) => distance(p) },
    reach: { combine: (_, direction) => exactly(extent(direction)) },
  });

/**
 * Defines a shape or a solid, which is one function in an export however often it is used. The result checks its arguments by their
 * `kinds`. `defaults` gives those that may be left out, from the ones before.
 */
export function primitiveIn<F, P, const K extends Kinds>(
  space: Space<F>,
  name: string,
  kinds: K,
  geometry: (args: Arguments<K>) => Geometry<P>,
  defaults: Defaults<K> = {},
  lipschitz?: Lipschitz,
): (...values: unknown[]) => F {
  const names = Object.keys(kinds);
  const takesOnlySizes = /^sizes3?$/.test(Object.values(kinds).join());
  const read = (each: string, value: unknown): Handle => KINDS[kinds[each]].read(`${name}: ${each}`, value);

  /** The rules for a shape that is given these arguments, and works out the rest. */
  function rulesOf(given: readonly string[]): Rules<Handle[]> {
    const declared = given.map((each) => ({
      name: each,
      type: KINDS[kinds[each]].type,
      bounds: KINDS[kinds[each]].bounds,
    }));
    function complete(values: readonly unknown[]): Arguments<K> {
      const args = Object.fromEntries(given.map((each, at) => [each, values[at]]));
      for (const each of names) args[each] ??= read(each, defaults[each]?.(args as Arguments<K>));
      return args as Arguments<K>;
    }
    const [distance, extent] = (["distance", "extent"] as const).map((part) =>
      define<[Vec2, ...unknown[]], Float>(
        {
          ...(part === "distance" ? { name, lipschitz } : { name: `${name}Extent` }),
          role: "primitive",
          noun: camelCase(name, part),
        },
        [{ name: "p", type: space.type }, ...declared],
        (p: P, ...values: unknown[]) => float(geometry(complete(values))[part](p)),
      ),
    );
    return {
      distance: { combine: (_, p, values) => distance(p, ...values) },
      reach: { combine: (_, direction, values) => exactly(extent(direction, ...values)) },
    };
  }

  /** By a bit for each argument that is given. */
  const rules = new Map<number, Rules<Handle[]>>();
  const caller = `${space.module}.${name}(${names.join(", ")})`;
  return (...passed) => {
    const args = takesOnlySizes ? [passed] : passed;
    if (args.length > names.length) refuseExtra(caller, args.slice(names.length));
    const given = names.filter((each, at) => args[at] !== undefined || !defaults[each]);
    const values = given.map((each) => read(each, args[names.indexOf(each)]));
    const key = given.reduce((bits, each) => bits | (1 << names.indexOf(each)), 0);
    const { distance, reach } = cached(rules, key, () => rulesOf(given));
    return space.make(makeTree({ form: "primitive", word: name, parts: [], values, distance, reach }));
  };
}

export const primitive = <const K extends Kinds>(
  name: string,
  kinds: K,
  geometry: (args: Arguments<K>) => Geometry,
  defaults?: Defaults<K>,
  lipschitz?: Lipschitz,
): ((...values: unknown[]) => Shape) => primitiveIn(PLANE, name, kinds, geometry, defaults, lipschitz);

/**
 * Like `primitive`, for a formula that intervals follow badly, as where a count of crossings gives the sign. It promises
 * that the distance is true for all arguments, so the CPU can bound a tile from its centre instead.
 */
export const truePrimitive = <const K extends Kinds>(
  name: string,
  kinds: K,
  geometry: (args: Arguments<K>) => Geometry,
  defaults?: Defaults<K>,
  promise?: Partial<Lipschitz>,
): ReturnType<typeof primitive> => primitive(name, kinds, geometry, defaults, { error: 1e-8, ...promise });

/** A geometry that is seen through a symmetry, which must keep lengths and leave the origin where it is. */
export const folded = <P = Vec2, Q extends Vec2 | Vec3 = Vec2>(
  fold: (p: P) => Q,
  { distance, extent }: Geometry<Q>,
): Geometry<P> => ({
  distance: (p) => distance(fold(p).named("q") as Q),
  extent: (direction) => extent(fold(direction)),
});

export const foldX = (p: Vec2): Vec2 => vec2(p.x.abs(), p.y);

export const foldBoth = (p: Vec2): Vec2 => p.abs();
