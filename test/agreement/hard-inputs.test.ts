import * as iso from "isoshade";
import { expect, it } from "vitest";
import { hard, wild } from "../../src/verify/cases.js";
import { HARD_NUMBERS, striped } from "../../src/verify/programs.js";
import { differingPixels, expectAgreement } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { onWebGPU } from "../support/webgpu.js";

const { fragCoord, loop, position, render, uv, vec4 } = iso;

function hardInputs(gpu) {
  it.each([2, 110])("arithmetic agrees on random digits with exponents within ±%i", async (reach) => {
    const [a, b] = [wild(1, reach), wild(5, reach)];
    await expectAgreement(gpu, vec4(a.div(b), a.abs().sqrt(), a.mul(b), a.mul(b).add(a)), { width: 200, height: 150 });
  });

  it("division and square root agree where the answer is whole or nearly so", async () => {
    const n = fragCoord.floor();
    const square = n.x.mul(16).add(n.y).pow(2);
    await expectAgreement(gpu, vec4(n.x.div(n.y), square.sqrt(), square.sub(1).sqrt(), n.x.mul(n.y).div(n.y)), {
      width: 256,
      height: 128,
    });
  });

  it.each(["add sub mul div", "mod pow atan hash", "min max step distance"])(
    "%s agree on every pair of hard numbers",
    async (names) => {
      const results = names.split(" ").map((name) => iso[name](hard(fragCoord.x), hard(fragCoord.y)));
      await expectAgreement(gpu, vec4(...results), { width: HARD_NUMBERS.length, height: HARD_NUMBERS.length });
    },
  );

  it("sums that double past the largest float saturate alike", async () => {
    const start = position.mul(1e30);
    const chained = Array.from({ length: 40 }).reduce((x) => x.add(x), start);
    const looped = loop(40, start, (x) => x.add(x));
    await expectAgreement(gpu, striped([chained, looped, chained.sub(looped), looped.mul(0.5)]), {
      width: 9,
      height: 7,
    });
  });

  it("products that shrink past the smallest float flush alike", async () => {
    const shrunk = loop(7, position, (x) => x.mul(uv).mul(1e-4));
    await expectAgreement(gpu, vec4(shrunk, shrunk.mul(1e30)), { width: 65, height: 33 });
  });

  // Each is at, or just past, the point at which a product's flush stops mattering.
  it.each([0, 1])("a tiny product agrees where what follows would absorb it, or nearly (%i)", async (past) => {
    const tiny = fragCoord.x.mul(2 ** -58).mul(fragCoord.y.sub(16).mul(2 ** -52));
    const small = fragCoord.x.mul(2 ** -58).add(fragCoord.y.mul(2 ** -57));
    const uses = [
      tiny.add(2 ** (-77 - 2 * past)),
      tiny.add(fragCoord.x.floor().mul(2 ** -90)).add(2 ** (-51 - 30 * past)),
      tiny.mul(2 ** 40).add(2 ** (-37 - 2 * past)),
      small
        .mul(small)
        .sqrt()
        .sub(2 ** (-26 - 2 * past)),
      tiny.mul(2 ** 20).max(2 ** (-82 - 2 * past)),
      tiny.mul(2 ** 20).step(2 ** (-82 - 2 * past)),
      loop(3, 2 ** -77, (sum) => (past ? sum.mul(0.25) : sum).add(tiny)),
    ];
    for (const use of uses) await expectAgreement(gpu, use, { width: 32, height: 32 });
  });

  it.each([-6, 6])("a root and a quotient agree from guesses that are %i ulp off", async (by) => {
    const [a, b] = [wild(1, 2), wild(5, 2)];
    const picture = vec4(a.abs().sqrt(), b.abs().sqrt(), a.div(b), b.div(a))
      .mul(2 ** 18)
      .fract();
    const frame = { width: 200, height: 150 };
    const drawn = await gpu.tampered(picture, frame, /(int|var) q = /g, `$& ${by} + `);
    expect(differingPixels(drawn, render(picture, frame).data)).toBe(0);
  });

  // A driver drops an operation that does nothing to a component, which leaves two fences side by side.
  it.each([
    ["adding zero", (v) => v.add([0, 0.3, 0])],
    ["multiplying by one", (v) => v.mul([1, 0.3, 1])],
    ["subtracting zero", (v) => v.sub([0, 0.3, 0])],
    ["a cosine palette", (v) => iso.cosinePalette(v.x, v, v)],
  ])("fences hold on either side of %s", async (_, between) => {
    await expectAgreement(gpu, vec4(between(position.xyx.mul([0.353, 2.327, 3.611])).mul(57.3), 1), {
      width: 23,
      height: 13,
    });
  });

  it("with the fences off, the same check finds a difference", async () => {
    const { x, y } = position;
    const picture = vec4(x.mul(0.3).mul(0.7), x.mul(y).add(x.mul(uv.y)), x.add(0.3).add(0.7), 0.5)
      .mul(2 ** 20)
      .fract();
    const frame = { width: 63, height: 47 };
    expect(differingPixels(await gpu.exported(picture, frame), render(picture, frame).data)).toBe(0);
    const unfenced = await gpu.tampered(
      picture,
      frame,
      /(#define iso_f\(x\) ).*|(fn iso_f\d?\(.*return )[^;]*/g,
      "$1$2(x)",
    );
    expect(differingPixels(unfenced, render(picture, frame).data)).toBeGreaterThan(0);
  });
}

onEachDriver("hard inputs", hardInputs);
onWebGPU("hard inputs", hardInputs);
