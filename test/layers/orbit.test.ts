import {
  bake,
  cube,
  deserialize,
  distanceField,
  evaluate,
  float,
  layers,
  param,
  raymarch,
  render,
  sdf,
  sdf3,
  serialize,
  sphere,
  vec2,
} from "isoshade";
import { describe, expect, it } from "vitest";
import { elevationsOf, hasCamera, orbit } from "../../src/dsl/picture/layers/orbit.js";

/** So few pixels are drawn sooner than they are compiled. */
const SIZE = { width: 16, height: 14, engine: "reference" };
const TARGET = [0.1, -0.2, 0.15];
const BALL = { centre: [0.5, 0.2, -0.3], radius: 0.4 };

const ball = sdf3.sphere(BALL.radius).translate(...BALL.centre);
const solid = sdf3.box(0.7).paint("tomato").union(ball.paint("teal"));

/** A camera 4 from the target, by spherical coordinates about +y. */
function cameraAt(azimuth, elevation) {
  const way = [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.cos(azimuth) * Math.cos(elevation)];
  return { eye: TARGET.map((at, axis) => at + 4 * way[axis]), target: TARGET };
}

/** As a viewer has it, with nothing but the graph. */
const turned = (picture, turn, advance = 0) => orbit(deserialize(serialize(picture)), vec2(...turn), float(advance));

/** The share of bytes that are more than a rounding apart. The eyes differ in their last bits, and so may an outline. */
function mismatch(a, b) {
  const [first, second] = [a, b].map((picture) => render(picture, SIZE).data);
  return first.filter((byte, at) => Math.abs(byte - second[at]) > 2).length / first.length;
}

const PICTURES = {
  raymarch: (camera) => raymarch(solid, { camera, samples: 1 }).over("#123"),
  "an orthographic raymarch": (camera) =>
    raymarch(solid, { camera: { ...camera, orthographic: true }, samples: 1 }).over("#123"),
  "a sphere and a cube": (camera) =>
    layers([sphere(({ normal }) => normal, { camera, centre: [1, 0, 0] }), cube(({ object }) => object, { camera })]),
};

describe.each(Object.entries(PICTURES))("orbit of %s", (_, seenBy) => {
  const picture = seenBy(cameraAt(0.3, 0.2));

  it.each([
    ["right and up", [0.9, 0.5], [1.2, 0.7]],
    ["round the back and down", [-3, -1], [-2.7, -0.8]],
    ["no further than the top", [0.4, 5], [0.7, 1.55]],
    ["no further than the bottom", [0, -5], [0.3, -1.55]],
  ])("turns the camera %s", (_, turn, angles) => {
    const placed = seenBy(cameraAt(...angles));
    expect(mismatch(turned(picture, turn), placed)).toBeLessThan(0.005);
    expect(mismatch(picture, placed)).toBeGreaterThan(0.03);
  });
});

it("turns about the camera's own up", () => {
  const seenFrom = (eye) => raymarch(solid, { camera: { eye, up: [0, 0, 2] } }).over("#123");
  expect(mismatch(turned(seenFrom([0, -4, 0]), [Math.PI / 2, Math.atan(3 / 4)]), seenFrom([3.2, 0, 2.4]))).toBeLessThan(
    0.005,
  );
});

it.each([-0.2, 0, 0.1])("an advance of %d slices the field that far along the line of sight", (advance) => {
  const field = distanceField(turned(raymarch(ball, { camera: cameraAt(0, 0) }), [Math.PI / 2, 0], advance));
  const { data } = bake(field, { width: 3, height: 3 });
  // From +x, the right of the picture is -z. The field is in units of `position`.
  const unit = 4 * Math.tan(Math.PI / 8);
  for (let at = 0; at < 9; at++) {
    const [right, up] = [(at % 3) - 1, 1 - Math.floor(at / 3)].map((step) => (step * unit * 2) / 3);
    const point = [TARGET[0] - 4 * advance, TARGET[1] + up, TARGET[2] - right];
    const distance = Math.hypot(...point.map((value, axis) => value - BALL.centre[axis])) - BALL.radius;
    expect(data[(at * data.length) / 9]).toBeCloseTo(distance / unit, 4);
  }
});

it("finds each camera and its elevation, and none in a flat picture", () => {
  const flat = sdf.circle(0.5).fill("gold");
  expect([hasCamera(flat), elevationsOf(flat), mismatch(turned(flat, [1, 1], 0.2), flat)]).toEqual([false, [], 0]);
  const high = raymarch(ball, { camera: { eye: [0, param("height", 3), 4] } });
  const both = high.over(raymarch(ball, { camera: cameraAt(2, -0.4) }));
  expect(hasCamera(both)).toBe(true);
  expect(
    elevationsOf(both)
      .map((each) => evaluate(each))
      .sort((a, b) => a - b),
  ).toEqual([expect.closeTo(-0.4, 5), expect.closeTo(Math.atan(3 / 4), 5)]);
});
