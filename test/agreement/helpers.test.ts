import {
  anchor,
  discardIf,
  distanceMap,
  dither,
  ease,
  fragCoord,
  keyframes,
  magnify,
  noise,
  normalMap,
  param,
  position,
  px,
  render,
  sdf,
  sprite,
  texture,
  time,
  uv,
  vec3,
  vec4,
  viewSize,
} from "isoshade";
import { expect, it } from "vitest";
import { striped } from "../../src/verify/programs.js";
import { differingPixels, expectAgreement, expectIdentical } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";

const FRAME = { width: 41, height: 25, time: 0.7 };

const bumps = render(vec3(noise.value(uv.mul(5))), { width: 9, height: 7 });
const t = position.x.mul(0.5).add(position.y.mul(0.01)).add(0.5);
const manyKeys = Array.from({ length: 200 }, (_, n) => [
  (n - (n % 7 === 3)) / 200,
  Math.sin(n),
  ...(n % 2 ? [ease.outBack] : []),
]);
const keyed = [
  keyframes(t, manyKeys),
  keyframes(t, [
    [0, "transparent"],
    [param("middle", 0.4), "gold", ease.inOutElastic],
    [0.8, param("ink", "#0af8")],
  ]),
  keyframes(t, [
    [0.1, position],
    [0.5, [time, 1e30], ease.inSine],
    [0.5, 0],
    [1, uv],
  ]),
];
const noisesAt = (p, features) => [
  vec3(noise.value(p), noise.perlin(p, { period: 3 }), noise.simplex(p, { seed: param("seed", 2) })),
  ...features.map((feature) => noise.worley(p, { feature })),
  noise.fbm(noise.simplex, p, { octaves: 2 }),
];
const point = vec4(position.mul(3), time, position.x.mul(position.y));

// Stripes put many cases in one shader, since compiling is what takes the time.
const PICTURES = {
  "every ease": striped(Object.values(ease).map((curve) => curve(t))),
  keyframes: striped(keyed),
  "opacity and dither": dither(
    discardIf(vec4(uv, time, t).opacity(position.y.add(0.5)), uv.x.lessThan(0.1)).opacity(time),
  ),
  layout: sprite(
    sdf
      .box(viewSize(3), px(4))
      .translate(anchor("centre", [1, 0.5]))
      .fill("gold"),
    {
      size: px([31, 20]),
      centre: anchor("top left", [17.5, 12]),
    },
  ),
  "normal maps": striped([
    normalMap(position.length().mul(5).sin(), { strength: time }),
    normalMap(texture("bumps").sample(uv, { filter: "bilinear", wrap: "repeat" }).r, { green: "down" }),
  ]),
  "a distance map": striped([distanceMap(sdf.box(t.abs()).stroke("red", 0.2), { spread: time.add(3) })]),
  "noise in 1D": striped([...noisesAt(t.mul(9), ["f1", "f2", "id", "border"]), noise.warp(noise.perlin, t)]),
  "noise in 4D": striped(noisesAt(point, ["f1", "f2"])),
  "cells and warps in 4D": striped([
    ...["id", "border"].map((feature) => noise.worley(point, { feature, period: 2 })),
    noise.warp(noise.value, point, { octaves: 1 }),
  ]),
};

onEachDriver("the helpers", (gpu) => {
  it.each(Object.keys(PICTURES))("agree: %s", (name) =>
    expectAgreement(gpu, PICTURES[name], {
      ...FRAME,
      ...(name.endsWith("4D") && { width: 10, height: 6 }),
      ...(name === "normal maps" && { textures: { bumps } }),
    }),
  );

  it("dither has the same pattern in WebGL1, as far out as an image goes", async () => {
    // No level lies near a threshold, where a driver may round either way.
    const near = dither(vec4(10.25 / 255, 77.5 / 255, 34 / 255, 1));
    const far = magnify(near, 512, [1.6, 0.9]);
    const [picture, frame] = [fragCoord.x.lessThan(32).select(near, far), { width: 64, height: 36 }];
    expectIdentical(await gpu.exported(picture, frame, { target: "webgl1" }), render(picture, frame).data);
  });

  it("eases, keyframes and 4D noise look the same in WebGL1", async () => {
    const picture = vec3(
      keyframes(t, [
        [0, 0],
        [0.4, 1, ease.outBounce],
        [1, 0.2, ease.inOutSine],
      ]),
      noise.simplex(point),
      noise.worley(point),
    );
    expect(
      differingPixels(await gpu.exported(picture, FRAME, { target: "webgl1" }), render(picture, FRAME).data, 1),
    ).toBe(0);
  });
});
