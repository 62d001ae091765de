import { bake, render, texture } from "isoshade";
import { describeReport, verify } from "isoshade/verify";
import { expect, it } from "vitest";
import { conformanceCases } from "../../src/verify/cases.js";
import { checkerOf } from "../../src/verify/compare.js";
import { OPERATIONS } from "../../src/verify/operations.js";
import { expectIdentical } from "../support/compare.js";

const CASES = conformanceCases().slice(0, OPERATIONS.length);

it("a shared picture gives the very floats of each of its operations", () => {
  expect(new Set(CASES.map(({ shared }) => shared.picture)).size).toBeLessThan(CASES.length / 8);
  for (const { name, picture, options, shared } of CASES)
    expectIdentical(bake(shared.picture, shared.options).data, bake(picture, options).data, name);
});

it("only the operation that a driver refuses is blamed for a shared shader", async () => {
  const [innocent, guilty] = CASES;
  const refusing = (...refused) => ({
    bake: (picture, options) =>
      refused.includes(picture.colour.node) ? Promise.reject(new Error("Refused")) : bake(picture, options),
    read: render,
    release() {},
  });
  const renderer = refusing(guilty.shared.picture.colour.node, guilty.picture.node);
  expect([await checkerOf(innocent)(renderer), await checkerOf(guilty)(renderer)]).toEqual([undefined, "Refused"]);
});

it("a picture that the CPU cannot draw is an error, and no fault of the driver's", async () => {
  const check = checkerOf({ picture: texture("photo").sample(), options: { width: 4, height: 4 } });
  await expect(check({ bake, read: render, release() {} })).rejects.toThrow(/"photo" is missing/);
});

const agreed = { driver: "Card", cases: 3, differences: [] };
const webgpu = { driver: "google swiftshader", cases: 3, differences: [{ name: "sin(vec2)", detail: "it is off" }] };
const GL = "WebGL driver: Card\nAll 3 cases agree with the CPU in every float and byte.";
const GPU =
  "WebGPU driver: google swiftshader (software, not a GPU)\n1 of 3 cases differ. The first is sin(vec2): it is off.";

it.each([
  ["both", { ...agreed, webgpu }, `${GL}\n\n${GPU}`],
  ["a browser with no WebGPU", agreed, `${GL}\n\nThere is no WebGPU here, so only WebGL was checked.`],
  ["WebGL alone", { ...agreed, apis: ["webgl"] }, GL],
  ["WebGPU alone", { driver: "", cases: 0, differences: [], webgpu, apis: ["webgpu"] }, GPU],
])("a report on %s says what was checked", (_, report, text) => {
  expect(describeReport(report)).toBe(text);
});

it.each([
  [[], /apis must be a list of "webgl", "webgpu" or both/],
  ["webgl", /apis must be a list/],
  [["vulkan"], /must be one of "webgl", "webgpu"/],
  [["webgl", "webgpu"], /There is no WebGPU to check here/],
])("verify refuses the apis %j", async (apis, message) => {
  await expect(verify({ apis })).rejects.toThrow(message);
});
