import {
  bake,
  cameraFor,
  contours,
  cube,
  discardIf,
  distanceField,
  evaluate,
  layers,
  noise,
  param,
  query,
  raymarch,
  render,
  sdf,
  sdf3,
  sphere,
  sprite,
  time,
  toGLSL,
  vec3,
  vec4,
} from "isoshade";
import { text } from "isoshade/text";
import { describe, expect, it } from "vitest";
import { dot, minus, plus, unit } from "../support/brute.js";
import { differingPixels, pixelAt } from "../support/compare.js";
import { raysOf } from "../support/rays.js";

const SIDE = 64;
const FRAME = { width: SIDE, height: SIDE };
const FRONT = { eye: [0, 0, 4] };
const floor = (y) => sdf3.plane([0, 1, 0], y);

/** Where a ray with a unit direction enters a ball, and how far inside the outline it passes. */
function meetBall({ origin, direction }, centre, radius) {
  const offset = minus(origin, centre);
  const along = -dot(offset, direction);
  const inset = radius - Math.sqrt(dot(offset, offset) - along * along);
  return { inset, distance: along - Math.sqrt(radius ** 2 - (radius - inset) ** 2) };
}

describe.each([
  ["a perspective camera", { eye: [1, 2, 4], target: [0.2, 0, 0], fov: 0.7 }],
  ["an orthographic camera", { eye: [-3, 1, 2], target: [0, 0.1, 0], orthographic: 3 }],
])("a marched sphere under %s", (_, camera) => {
  const [centre, radius] = [[0.3, -0.1, 0.2], 1.1];
  const ball = sdf3.sphere(radius).translate(centre);
  const rayAt = raysOf(camera, SIDE);
  const pixels = Array.from({ length: SIDE * SIDE }, (_, at) => [at % SIDE, Math.floor(at / SIDE)]);

  it("has the analytic depth and normal", () => {
    const marched = raymarch(ball, { camera, material: ({ normal }) => normal.mul(0.5).add(0.5) });
    const { data } = bake(vec4(marched.picture.colour.rgb.mul(2).sub(1), marched.depth), FRAME);
    const errors = pixels.flatMap(([x, y], at) => {
      const ray = rayAt(x + 0.5, y + 0.5);
      const { inset, distance } = meetBall(ray, centre, radius);
      // Nearer to the outline, a pixel is the mean of several rays.
      if (inset < 0.15) return [];
      const normal = unit(minus(plus(ray.origin, ray.direction, distance), centre));
      return [
        [
          Math.abs(data[4 * at + 3] - distance * ray.depthPerUnit),
          Math.hypot(...normal.map((lane, axis) => lane - data[4 * at + axis])),
        ],
      ];
    });
    expect(errors.length).toBeGreaterThan(1000);
    expect(Math.max(...errors.map(([depth]) => depth))).toBeLessThan(1e-4);
    expect(Math.max(...errors.map(([, normal]) => normal))).toBeLessThan(1e-3);
  });

  it("covers the share of each pixel that 8×8 rays find", () => {
    const { data } = bake(raymarch(ball, { camera }).cover, FRAME);
    const errors = pixels.map(([x, y], at) => {
      const hits = pixels
        .slice(0, 64)
        .filter(
          ([sub]) => meetBall(rayAt(x + ((sub % 8) + 0.5) / 8, y + ((sub >> 3) + 0.5) / 8), centre, radius).inset > 0,
        );
      return data[at] - hits.length / 64;
    });
    expect(data.filter((cover) => cover > 0 && cover < 1).length).toBeGreaterThan(100);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.25);
    expect(Math.abs(errors.reduce((a, b) => a + b)) / data.reduce((a, b) => a + b)).toBeLessThan(0.003);
  });

  it("passes through `sphere` and `cube` in layers, as they do through each other", () => {
    const [other, block] = [
      sphere("blue", { camera, centre: [-0.5, 0.2, 0.6], radius: 0.9 }),
      cube("lime", { camera, centre: [0.9, 0.5, 0.6] }),
    ];
    const [marched, analytic] = [
      raymarch(ball, { camera, material: () => "red" }),
      sphere("red", { camera, centre, radius }),
    ];
    const [ours, theirs] = [marched, analytic].map(
      (layer) => render(layers(["black", other, layer, block]), FRAME).data,
    );
    expect(differingPixels(ours, theirs, 70)).toBeLessThan(12);
  });
});

describe("a field that is steeper than a distance", () => {
  const waves = (x, y, z) => 0.12 * Math.sin(22 * x) * Math.sin(22 * y) * Math.sin(22 * z);
  const ripple = (p) =>
    p
      .mul(22)
      .sin()
      .pipe(({ x, y, z }) => x.mul(y).mul(z).mul(0.12));
  const inTwist = (rate) => (x, y, z) => {
    const [cos, sin] = [Math.cos(rate * y), Math.sin(rate * y)];
    return Math.abs(y) < 1 && Math.abs(cos * x - sin * z) < 1 && Math.abs(sin * x + cos * z) < 0.04;
  };
  const plank = sdf3.box([2, 2, 0.08]);
  const inRipples = (x, y, z) => Math.hypot(x, y, z) - 1 < waves(x, y, z);

  it.each([
    ["a thin twist", plank.twist(6), inTwist(6)],
    [
      "a twist whose param is past its range",
      plank.twist(param("rate", 0, { min: 0, max: 1 })),
      inTwist(7),
      { rate: 7 },
    ],
    ["a displacement", sdf3.sphere(1).displace(ripple), inRipples],
    [
      "a displacement whose param is at its end",
      sdf3.sphere(1).displace((p) => ripple(p).mul(param("amount", 0, { min: 0, max: 1 }))),
      inRipples,
      { amount: 1 },
    ],
    [
      "a custom field",
      sdf3.custom((p) => p.length().sub(1).abs().sub(0.02).mul(9)),
      (x, y, z) => Math.abs(Math.hypot(x, y, z) - 1) < 0.02,
    ],
    [
      "a warp",
      plank.warp((p) => p.add(vec3(0, 0, p.x.mul(14).sin().mul(0.3)))),
      (x, y, z) => Math.max(Math.abs(x), Math.abs(y)) < 1 && Math.abs(z + 0.3 * Math.sin(14 * x)) < 0.04,
    ],
    [
      "a tight bend",
      sdf3.box([2.4, 0.1, 1]).bend(2.2),
      (x, y, z) =>
        Math.abs(z) < 0.5 &&
        Math.abs(Math.hypot(x, y - 1 / 2.2) - 1 / 2.2) < 0.05 &&
        Math.abs(Math.atan2(x, 1 / 2.2 - y)) < 1.2 * 2.2,
    ],
    [
      "a wall thinner than a pixel",
      sdf3
        .sphere(1)
        .shell(0.004)
        .subtract(sdf3.box(2).translate(0, 0, 1.3)),
      (x, y, z) => z < 0.3 && Math.abs(Math.hypot(x, y, z) - 1) < 0.002,
    ],
  ])("leaves no hole in %s", (_, solid, isInside, params) => {
    const [camera, side] = [{ eye: [1.2, 1.6, 3.5], fov: 0.7 }, 32];
    const { data } = bake(raymarch(solid, { camera, samples: 1 }).depth, { width: side, height: side, params });
    const rayAt = raysOf(camera, side);
    let [hits, holes, ghosts] = [0, 0, 0];
    for (const [at, depth] of data.entries()) {
      const {
        origin: [x, y, z],
        direction: [dx, dy, dz],
        depthPerUnit,
      } = rayAt((at % side) + 0.5, Math.floor(at / side) + 0.5);
      let along = 2;
      while (along < 6 && !isInside(x + dx * along, y + dy * along, z + dz * along)) along += 0.001;
      const miss = Math.min(depth / depthPerUnit, 6) - Math.min(along, 6);
      hits += along < 6;
      holes += miss > 0.005;
      // A ray that all but touches a surface may stop there.
      ghosts += miss < -0.02;
    }
    expect(hits).toBeGreaterThan(60);
    expect(holes).toBe(0);
    expect(ghosts).toBeLessThan(hits / 40);
  });

  it("meets a lone peak that no sample of its slope found", () => {
    const peak = floor(0).displace((p) => p.xz.add([0, 4]).length().pow(2).mul(-6).exp().mul(3));
    const { depth } = raymarch(peak, { camera: { eye: [0, 2.5, 3], target: [0, 2.5, 0] } });
    const expected = 7 - Math.sqrt(Math.log(3 / 2.5) / 6);
    expect([evaluate(depth), query(peak).raycast([0, 2.5, 3], [0, 0, -1]).distance]).toEqual([
      expect.closeTo(expected, 3),
      expect.closeTo(expected, 4),
    ]);
  });

  it("goes by the steepness that it is told", () => {
    const sheet = sdf3.custom((p) => p.z.abs().sub(0.002).mul(param("gain", 1)));
    const depthBy = (options) =>
      evaluate(raymarch(sheet, { camera: { eye: [0, 0, 3.9] }, ...options }).depth, { params: { gain: 100 } });
    expect(depthBy({})).toBeGreaterThan(4);
    expect(depthBy({ steepness: 100 })).toBeCloseTo(3.898, 3);
  });

  it("does not step over a tall copy in a grid of short ones", () => {
    const heights = ({ index }) => index.equal([6, 0, 0]).select(6, 0.1);
    const towers = sdf3.repeat([0.5, 0, 0], (cell) => sdf3.box([0.1, heights(cell), 1]), { count: [9, 1, 1] });
    const { depth } = raymarch(towers, { camera: { eye: [-4, 2.5, 0], target: [0, 2.5, 0] } });
    expect(evaluate(depth)).toBeCloseTo(4.95, 3);
  });
});

describe("light", () => {
  const ABOVE = { eye: [0, 5, 0], up: [0, 0, -1], orthographic: 8 };
  const scene = sdf3.sphere(0.5).translate(0, 1, 0).union(floor(0));
  /** Something about the surface, along the x axis as seen from above. */
  const along = (name, light, width = 400) => {
    const { data } = bake(raymarch(scene, { camera: ABOVE, light, material: (surface) => surface[name] }).colour.r, {
      width,
      height: width,
      region: { x: 0, y: width / 2, width, height: 1 },
    });
    return (x) => data[Math.floor(((x + 4) / 8) * width)];
  };

  it("casts a ball's shadow where geometry puts it", () => {
    // At 45°, it is centred on x = 1 and reaches 0.707 to each side.
    const shadow = along("shadow", { direction: [-1, 1, 0], softness: 0 });
    expect([-1, 0.6, 1, 1.66, 1.76, 3].map(shadow)).toEqual([1, 0, 0, 0, 1, 1]);
  });

  it("softens its edge by the angle at which the ball is missed, with no bands", () => {
    const shadow = along("shadow", { direction: [-1, 1, 0], softness: 0.2 });
    const places = Array.from({ length: 50 }, (_, at) => 1.71 + at * 0.02);
    for (const x of places) {
      const shares = Array.from({ length: 400 }, (_, at) => {
        const along = at / 100;
        return (Math.hypot(x - along * Math.SQRT1_2, 0.025 + along * Math.SQRT1_2 - 1) - 0.5) / (0.2 * along + 0.02);
      });
      const share = Math.min(Math.max((Math.min(...shares) - 0.01) / 0.99, 0), 1);
      expect(Math.abs(shadow(x) - share * share * (3 - 2 * share)), `at ${x}`).toBeLessThan(0.02);
    }
  });

  it("is occluded in a corner, and not in the open", () => {
    const corner = floor(0).union(sdf3.box(2).translate(-1, 0, 0));
    const occlusion = raymarch(corner, { camera: ABOVE, material: (surface) => surface.occlusion }).colour.r;
    const values = [0.03, 0.1, 0.3, 2].map((x) => evaluate(occlusion, { position: [x / 4, 0] }));
    expect(values).toEqual(values.toSorted());
    expect([values[0] < 0.4, new Set(values).size, values[3]]).toEqual([true, 4, 1]);
  });

  it("falls on a stretched box as on one that was made that size", () => {
    const [stretched, plain] = [sdf3.box(1).scale(0.1, 2, 1), sdf3.box([0.1, 2, 1])].map(
      (box) =>
        render(raymarch(box.union(floor(-1)), { camera: { eye: [1, 0, 2.5], target: [0, -0.8, 0] } }), FRAME).data,
    );
    expect(differingPixels(stretched, plain, 24)).toBeLessThan(20);
  });

  it("casts the shadows on rough ground that a far more careful march does", () => {
    const rock = sdf3.sphere(1).displace((p) => noise.fbm(noise.simplex, p.mul(3), { octaves: 2 }).mul(0.4));
    const [usual, careful] = [{}, { steepness: 20, steps: 1500 }].map(
      (options) =>
        render(raymarch(rock, { samples: 1, material: ({ shadow }) => shadow, ...options }), {
          width: 800,
          height: 800,
          region: { x: 264, y: 284, width: 96, height: 96 },
        }).data,
    );
    // A pixel on the edge of a shadow may go either way.
    expect(differingPixels(usual, careful, 64) / 96 ** 2).toBeLessThan(0.005);
  });

  it("follows its options", () => {
    const shown = (light) =>
      evaluate(raymarch(sdf3.sphere(1).paint("white", { roughness: 1 }), { camera: FRONT, light })).slice(0, 3);
    expect(shown({ intensity: 0, ambient: 0 })).toEqual([0, 0, 0]);
    expect(shown({ direction: [0, 0, -1], ambient: 0 })).toEqual([0, 0, 0]);
    const [red, green] = shown({ direction: [0, 0, 1], colour: "red", ambient: 0, intensity: 0.5 });
    expect([red > 0.6, green]).toEqual([true, 0]);
    expect(shown([1, 2, 3])).toEqual(shown({ direction: [2, 4, 6] }));
    const lean = toGLSL(raymarch(scene, { light: { shadow: 0, occlusion: 0 } }), { precision: "native" });
    expect(lean).not.toMatch(/sunlightAt|opennessAt/);
    expect(toGLSL(raymarch(scene), { precision: "native" })).toMatch(
      /void march\(.*void opennessAt\(.*float sunlightAt\(/s,
    );
  });
});

describe("the default camera", () => {
  /** How much of the image's side the solid spans, if it is clear of the border. */
  function spanOf(solid, options) {
    const { data } = bake(raymarch(solid, { samples: 1, material: () => 1 }).cover, {
      width: 40,
      height: 40,
      ...options,
    });
    const places = [...data.keys()].filter((at) => data[at] > 0);
    const [columns, rows] = [places.map((at) => at % 40), places.map((at) => Math.floor(at / 40))];
    expect(Math.min(...columns, ...rows)).toBeGreaterThan(0);
    expect(Math.max(...columns, ...rows)).toBeLessThan(39);
    return Math.max(...[columns, rows].map((list) => Math.max(...list) - Math.min(...list) + 1)) / 40;
  }

  it.each([
    ["a ball", sdf3.sphere(1)],
    ["a tiny cube far away", sdf3.box(0.01).translate(3, -2, 1)],
    ["a huge ring", sdf3.torus(4000, 900)],
    ["a word", text("Wide").extrude(0.2)],
    ["a noisy ball", sdf3.sphere(1).displace((p) => noise.value(p.mul(2)).mul(0.2))],
    [
      "a custom field that was moved",
      sdf3
        .custom((p) => p.length().sub(1))
        .scale(0.1)
        .translate(4, 0, 0),
    ],
    ["a custom field and a speck", sdf3.custom((p) => p.length().sub(1)).union(sdf3.sphere(0.1).translate(0, 1.1, 0))],
    ["a custom field that was cut down", sdf3.custom((p) => p.y).intersect(sdf3.sphere(5))],
    ["a warp, which has no bounds", sdf3.sphere(3).warp((p) => p.add(p.yzx.sin().mul(0.1)))],
  ])("fills the image with %s", (_, solid) => expect(spanOf(solid)).toBeGreaterThan(0.6));

  it("holds still, and keeps in view what moves", () => {
    const swinging = sdf3.sphere(0.5).translate(time.sin().mul(2), 0, 0);
    const { eye } = cameraFor(swinging);
    expect(evaluate(eye, { time: 1 })).toEqual(evaluate(eye, { time: 2 }));
    for (const time of [1.57, 4.71]) expect(spanOf(swinging, { time })).toBeGreaterThan(0.1);
  });

  it("leaves out a floor", () => {
    const ball = sdf3.sphere(2).translate(5, 2, 0);
    expect(evaluate(cameraFor(ball.union(floor(0))).eye)).toEqual(evaluate(cameraFor(ball).eye));
  });

  it("keeps parallel rays above a floor", () => {
    const scene = sdf3.sphere(1).union(floor(-1));
    const { depth } = raymarch(scene, { camera: cameraFor(scene, { orthographic: true, elevation: 0.2, zoom: 0.4 }) });
    expect(evaluate(depth, { position: [0, -1.8] })).toBeGreaterThan(0);
  });

  it("looks from where it is told", () => {
    const { eye, target } = cameraFor(sdf3.sphere(1).translate(1, 2, 3), {
      azimuth: Math.PI / 2,
      elevation: Math.PI / 4,
    });
    expect(evaluate(target)).toEqual([1, 2, 3]);
    expect(evaluate(eye.sub(target).normalize())).toEqual(
      [Math.SQRT1_2, Math.SQRT1_2, 0].map((lane) => expect.closeTo(lane, 5)),
    );
    for (const orthographic of [false, true]) {
      const ink = (zoom) =>
        bake(
          raymarch(sdf3.sphere(1), { camera: cameraFor(sdf3.sphere(1), { zoom, orthographic }) }).cover,
          FRAME,
        ).data.reduce((a, b) => a + b);
      expect(ink(1) / ink(0.5)).toBeCloseTo(4, 1);
    }
  });
});

describe("the result", () => {
  const ball = sdf3.sphere(1);

  it("is a picture, whose alpha is its cover, and drops the rest", () => {
    const image = render(raymarch(ball), FRAME);
    expect([pixelAt(image, 0, 0), pixelAt(image, 32, 32)[3]]).toEqual([[0, 0, 0, 0], 255]);
    expect(
      differingPixels(
        render(raymarch(ball).over("navy"), FRAME).data,
        render(layers(["navy", raymarch(ball)]), FRAME).data,
        1,
      ),
    ).toBe(0);
    expect(pixelAt(render(sprite(raymarch(ball), { size: 1 }), FRAME), 32, 32)[3]).toBe(255);
  });

  it("takes a layer's state as options, or by spreading", () => {
    const options = { camera: FRONT, material: () => [0.25, 0, 0] };
    for (const layer of [raymarch(ball, { ...options, blend: "add" }), { ...raymarch(ball, options), blend: "add" }])
      expect(evaluate(layers([[0.25, 0.5, 0], layer]))).toEqual([0.5, 0.5, 0, 1]);
  });

  it("drops what its material drops", () => {
    const half = raymarch(ball, {
      camera: FRONT,
      material: ({ world, lit }) => discardIf(lit, world.x.greaterThan(0)),
    });
    expect([-0.2, 0.2].map((x) => evaluate(half.cover, { position: [x, 0] }))).toEqual([1, 0]);
  });

  it("fades an endless floor out by `far`", () => {
    const { colour } = raymarch(floor(-1), {
      camera: { eye: [0, 0, 0], target: [0, 0, -1], fov: Math.PI / 2 },
      far: 20,
    });
    const alphas = [-0.5, -1 / 15, -1 / 21, 0.5].map((y) => evaluate(colour.a, { position: [0, y] }));
    expect(alphas).toEqual([1, expect.closeTo(0.5, 1), 0, 0]);
  });

  it("has for its field the slice through the camera's target", () => {
    const marched = raymarch(sdf3.sphere(1), { camera: { eye: [0, 0, 5], target: [0, 0, 0.6], orthographic: 4 } });
    expect(evaluate(distanceField(marched.over("white")), { position: [0.4, 0] })).toBeCloseTo(0, 5);
    expect(evaluate(contours(marched)).length).toBe(3);
  });

  it("gives up rays and steps to stay within the limits", () => {
    const rows = (count) =>
      Array.from({ length: count }, (_, at) => [Math.sin(at), Math.cos(at * at), Math.sin(at * 7)]);
    const cloud = (count) => raymarch(sdf3.unionOf(rows(count), (place) => sdf3.sphere(0.2).translate(place)));
    const covers = (count) => new Set(bake(cloud(count).cover, { width: 10, height: 10 }).data).size;
    expect([60, 130, 500].map(covers)).toEqual([6, 4, 2]);
    expect(() => cloud(5000)).toThrow(/one distance of the solid takes 5001 loop iterations.*unionOf/);
  });
});

it.each([
  [
    () => raymarch(sdf.circle(1)),
    /must be a solid, such as sdf3\.sphere\(1\) or shape\.extrude\(0\.2\), but got a shape/,
  ],
  [() => render(sdf3.sphere(1), FRAME), /got a solid \(draw it with raymarch\(solid\)/],
  [() => raymarch(sdf3.sphere(1), { light: "red" }), /must be a direction, such as/],
  [() => sdf.circle(1).paint("red"), /is for solids/],
  [() => sdf3.sphere(1).repeat(2), /sdf3\.repeat\(spacing, solid\)/],
  [() => raymarch(sdf3.sphere(1), { camrea: {} }), /one of "camera"/],
  [() => raymarch(sdf3.sphere(1), { samples: 0 }), /samples must be a whole number from 1 to 64/],
  [() => raymarch(sdf3.sphere(1), { light: [0, 0, 0] }), /light\.direction must be a direction that is not zero/],
  [() => raymarch(sdf3.sphere(1), { material: { color: "red" } }), /one of "colour", "roughness"/],
  [() => raymarch(sdf3.sphere(1), { material: () => undefined }), /material's result must be/],
  [() => raymarch(sdf3.sphere(1), { camera: { orthographic: 0 } }), /a length above 0/],
  [() => sdf3.sphere(1).fill("red"), /Colour one with \.paint/],
])("%s says what is wrong", (mistake, message) => expect(mistake).toThrow(message));
