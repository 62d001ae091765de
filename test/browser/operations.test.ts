import { describe, inject, it } from "vitest";
import { conformanceCases } from "../../src/verify/cases.js";
import { OPERATIONS } from "../../src/verify/operations.js";
import { expectAgreement } from "../support/compare.js";
import { onDrivers, quickestDriver } from "../support/gpu.js";

// The test of `isoshade verify` has the quickest driver.
const others = inject("drivers").filter((driver) => driver !== quickestDriver());

describe.runIf(others.length > 0)("every operation", () =>
  onDrivers(others, "drawn", (gpu) => {
    it.each(conformanceCases().slice(0, OPERATIONS.length))("$name agrees on hard inputs", ({ picture, options }) =>
      expectAgreement(gpu, picture, options),
    );
  }),
);
