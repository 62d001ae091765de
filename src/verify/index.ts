import { checkChoice, checkOptions, reject } from "../dsl/validate/check.js";
import { findAdapter } from "../webgpu/device.js";
import { CONNECTORS } from "./apis.js";
import { conformanceCases, type PictureModule } from "./cases.js";
import { checkerOf } from "./compare.js";
import { Driver } from "./driver.js";
import { APIS, type Api, type Difference, type Findings, type Report } from "./report.js";

export type { PictureModule } from "./cases.js";

export { type Api, type Difference, describeReport, type Findings, type Report } from "./report.js";

/** What else to check, and how to follow along. */
export interface VerifyOptions {
  /** More pictures to check, by name. */
  readonly pictures?: Readonly<Record<string, PictureModule>>;
  /** Check these and no other; each has to be there. By default WebGL, and WebGPU too where there is one. */
  readonly apis?: readonly Api[];
  /** Called after each case, once it has run on every API. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Stops the run, which then rejects. */
  readonly signal?: AbortSignal;
}

async function chooseApis(wanted: VerifyOptions["apis"]): Promise<readonly Api[]> {
  if (wanted === undefined) return (await findAdapter()) ? APIS : ["webgl"];
  if (!Array.isArray(wanted) || wanted.length === 0)
    reject("verify: apis", 'a list of "webgl", "webgpu" or both', wanted);
  for (const api of wanted) checkChoice("verify: each of apis", api, APIS);
  if (wanted.includes("webgpu") && !(await findAdapter()))
    throw new Error(
      "There is no WebGPU to check here. Use a browser that has it, on https or localhost, or check only WebGL.",
    );
  return APIS.filter((api) => wanted.includes(api));
}

/**
 * Checks, in a browser, that this machine's GPU gives the CPU's floats and bytes for a fixed set of cases, through WebGL
 * and any WebGPU. A case that loses the context or the device is run again, and the promise rejects if that keeps happening.
 */
export async function verify(options: VerifyOptions = {}): Promise<Report> {
  const given = checkOptions("verify", options, ["pictures", "apis", "onProgress", "signal"]);
  const apis = await chooseApis(given.apis);
  const runs = apis.map((api) => ({ api, driver: new Driver(CONNECTORS[api]), differences: [] as Difference[] }));
  try {
    const cases = conformanceCases(given.pictures);
    for (const [at, each] of cases.entries()) {
      const check = checkerOf(each);
      for (const { driver, differences } of runs) {
        given.signal?.throwIfAborted();
        const detail = await driver.run(each.name, check);
        if (detail) differences.push({ name: each.name, detail });
      }
      given.onProgress?.(at + 1, cases.length);
    }
    const found: Partial<Record<Api, Findings>> = {};
    for (const { api, driver, differences } of runs)
      found[api] = { driver: driver.name, cases: cases.length, differences };
    const { webgl = { driver: "", cases: 0, differences: [] }, ...rest } = found;
    return { ...webgl, ...rest, ...(given.apis && { apis }) };
  } finally {
    for (const { driver } of runs) driver.close();
  }
}
