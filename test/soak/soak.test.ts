import fc from "fast-check";
import { it } from "vitest";
import { buildProgram } from "../../src/verify/programs.js";
import { expectAgreement } from "../support/compare.js";
import { onEachDriver } from "../support/gpu.js";
import { longProgram, programOf } from "../support/programs.js";
import { expectProgramsAgree } from "../support/properties.js";
import { buildScene, scene } from "../support/scenes.js";
import { seeded } from "../support/seeded.js";
import { buildStack, stack } from "../support/stacks.js";
import { onWebGPU } from "../support/webgpu.js";

const { seed, numRuns } = seeded(10_000);

function longRun(gpu) {
  const rounds = Array.from({ length: Math.ceil(numRuns / 500) }, (_, round) => seed + round);
  it.each(rounds)(
    "494 expressions, a long one, 4 scenes and a stack from seed %i agree",
    { timeout: 0 },
    async (from) => {
      const sample = (arbitrary, count) => fc.sample(arbitrary, { seed: from, numRuns: count });
      await expectProgramsAgree(gpu, sample(programOf(1, 5), 494));
      for (const { picture, options } of [
        ...sample(longProgram, 1).map((data) => buildProgram(data)),
        ...sample(scene, 4).map(buildScene),
        ...sample(stack, 1).map(buildStack),
      ])
        await expectAgreement(gpu, picture, options);
    },
  );
}

onEachDriver("a long run", longRun);
onWebGPU("a long run", longRun);
