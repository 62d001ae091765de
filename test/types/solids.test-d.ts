import { layers, pick, query, raymarch, type Shape, type Solid, sdf, sdf3, time, type Vec3 } from "isoshade";
import { expectTypeOf, it } from "vitest";

const [ball, disc] = [sdf3.sphere(1), sdf.circle(1)];

it("shared methods keep a solid a solid, and sweeps change between the two", () => {
  expectTypeOf(ball.translate(1, 2, 3).union(disc.extrude(1)).mirrorX()).toEqualTypeOf<Solid>();
  expectTypeOf(pick(time, [ball, disc.revolve()])).toEqualTypeOf<Solid>();
  expectTypeOf(ball.slice().scale(1, 2)).toEqualTypeOf<Shape>();
  expectTypeOf(ball.bounds().min).toEqualTypeOf<[x: number, y: number, z: number]>();
  ball.displace((p) => {
    expectTypeOf(p).toEqualTypeOf<Vec3>();
    return p.z;
  });
  layers([raymarch(ball, { material: ({ normal }) => normal }), raymarch(ball).over("red")]);
});

it("the two do not mix", () => {
  // @ts-expect-error a shape is no solid
  ball.union(disc);
  // @ts-expect-error a solid is no shape
  disc.subtract(ball);
  // @ts-expect-error it takes three coordinates
  ball.translate(1, 2);
  // @ts-expect-error it takes three coordinates
  query(ball).distance(1, 2);
  // @ts-expect-error a shape is filled
  raymarch(disc);
});
