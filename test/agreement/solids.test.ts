import { pick, position, sdf3, vec4 } from "isoshade";
import { expect, it } from "vitest";
import { expectAgreement } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { methodsOf } from "../support/methods.js";
import { expectRandomAgreement } from "../support/properties.js";
import { supplier } from "../support/scenes.js";
import { seeded } from "../support/seeded.js";
import { buildSolidScene, POINT, SOLID_STEPS, SOLID_VIEWS, solidFrom, solidScene } from "../support/solid-scenes.js";
import { SURFACES } from "../support/surfaces.js";
import { onWebGPU } from "../support/webgpu.js";

const FRAME = { width: 27, height: 19, time: 0.7 };
const { seed } = seeded(0);

it("the agreement tests hold every solid and method", () => {
  const covered = [
    ...Object.keys(SURFACES).map((name) => `sdf3.${name}`),
    ...Object.keys(SOLID_STEPS),
    ...Object.keys(SOLID_VIEWS),
  ];
  const others = ["extrude", "revolve", "select", "pick", "raymarch"];
  expect([...Object.keys(sdf3).map((name) => `sdf3.${name}`), ...methodsOf("Solid"), ...others].sort()).toEqual(
    covered.sort(),
  );
});

/** Four fields to a shader, one in each channel, since compiling takes most of the time. */
const inFours = (names, fieldOf) =>
  names
    .flatMap((_, at) => (at % 4 ? [] : [names.slice(at, at + 4)]))
    .map((run) => [run.join(", "), () => vec4([0, 1, 2, 3].map((at) => (run[at] ? fieldOf(run[at]) : 1)))]);

const FIELDS = [
  ...inFours(Object.keys(SURFACES), (name) => {
    const [literal, varying] = [0, 1].map((share) =>
      solidFrom(supplier(seed + 2 * Object.keys(SURFACES).indexOf(name) + share, share), name, SURFACES[name].cases[0]),
    );
    return pick(position.y.step(0), [literal, varying]).distance(POINT);
  }),
  ...inFours(Object.keys(SOLID_STEPS), (name) => {
    const from = supplier(seed + Object.keys(SOLID_STEPS).indexOf(name));
    return SOLID_STEPS[name](solidFrom(from, "box", SURFACES.box.cases[0]), from).distance(POINT);
  }),
];

function declare(gpu) {
  it.each(FIELDS)("%s agree", (_, fields) => expectAgreement(gpu, fields(), FRAME));

  it("random compositions have the same distances and normals", { timeout: 0 }, () =>
    expectRandomAgreement(gpu, solidScene("distance", "normal"), buildSolidScene, seeded(6)),
  );

  it("random compositions are marched alike", { timeout: 0 }, () =>
    expectRandomAgreement(gpu, solidScene("raymarch"), buildSolidScene, seeded(3)),
  );
}

onEachDriver("solids", declare);
onWebGPU("solids", declare);
