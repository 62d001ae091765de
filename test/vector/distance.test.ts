import { bake, distanceMap, layers, param, pick, sdf, vec4 } from "isoshade";
import { expect, it } from "vitest";

const [disc, box] = [sdf.circle(0.5).translate(0.2, 0), sdf.box(0.8).translate(-0.2, 0)];
const [red, blue] = [disc.fill("red"), box.fill("blue")];
const mapOf = (source) => bake(distanceMap(source, { spread: 3 }), { width: 16, height: 16 }).data;

it.each([
  ["a clip", red.clip(box), disc.intersect(box)],
  ["a clip in layers", layers(["white", red.clip(box)]), disc.intersect(box)],
  ["a clipped colour", vec4("red").clip(box), box],
  ["a faded mix", vec4("red").mix("blue", disc.mask()).opacity(0.5), disc],
  ["a choice by a param", pick(param("which", 1), [red, blue, red]), box],
])("the distance map of %s is that of what shows", (_, picture, shape) => {
  expect(mapOf(picture)).toEqual(mapOf(shape));
});

it("deep fades do not overflow the stack", () => {
  const faded = Array.from({ length: 1500 }).reduce((below) => red.over(below).opacity(0.99), blue);
  expect(() => distanceMap(faded)).not.toThrow();
});
