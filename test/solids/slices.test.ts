import { evaluate, sdf, sdf3 } from "isoshade";
import { expect, it } from "vitest";

const inkAt = (picture, position) => evaluate(picture.a, { position });

it("a slice on an outer face is that face, all filled", () => {
  const plate = sdf3
    .box([1, 1, 0.4])
    .subtract(sdf3.box([0.3, 0.3, 0.4]).elongate(0, 0, 1))
    .translate(0, 0, 0.2);
  for (const z of [0, 0.4])
    expect([0, 0.3, 0.7].map((x) => inkAt(plate.slice(z).fill("gold"), [x, 0]))).toEqual([0, 1, 0]);
});

it("a stroke of a slice keeps to its edge, however near the solid's other faces are", () => {
  const inks = (shape, xs) => xs.map((x) => inkAt(shape.stroke("black", 0.1), [x, 0]));
  expect(inks(sdf.circle(0.5).extrude(0.05).slice(), [0, 0.4, 0.49, 0.54, 0.56])).toEqual([0, 0, 1, 1, 0]);
  // Here the slice's radius is 0.345.
  expect(inks(sdf3.sphere(2).slice(1.97), [0.1, 0.28, 0.31, 0.38, 0.41])).toEqual([0, 0, 1, 1, 0]);
});
