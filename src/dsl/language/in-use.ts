import { cached, indices } from "../../collections.js";
import { type Vec3, wrap } from "../expression/expr.js";
import { type Handle, makeNode } from "../ir/node.js";
import type { Param } from "../ir/parts.js";
import { laneCount } from "../ir/types.js";
import { costOf } from "../passes/cost.js";
import { toFinite } from "../semantics/finite.js";
import { evaluated } from "./numbers.js";

/** Samples that fill 0..1 evenly in any number of dimensions. The first two are its ends. */
const shareAt = (sample: number, dimension: number): number =>
  sample < 2 ? sample : (sample * Math.sqrt(2 + dimension * Math.E)) % 1;

const [SAMPLES, SECONDS] = [48, 60];

/** The steps that all the samples of one value may take. */
const MOST_WORK = 100_000;

/** Stands for the point, so that the value is built only once. */
const POINT = /* @__PURE__ */ makeNode("param", "vec3", [], { name: "point", type: "vec3", initial: [0, 0, 0] }, [
  "frame",
]);

function paramAt({ initial, min = Infinity, max = -Infinity, type }: Param, share: number): number[] {
  if (type === "bool") return [Math.round(share)];
  // Ends are likelier than the middle to be the worst.
  const eased = Math.min(Math.max(3 * share - 1, 0), 1);
  return initial.map((own) => Math.min(own, min) * (1 - eased) + Math.max(own, max) * eased);
}

/**
 * What a value comes to at some points of the unit cube, and at times in the first minute. Params have their defaults,
 * unless it `movesParams` between those and their `min` and `max`. A dear value gets fewer samples, down to the `fewest`, and one that varies with
 * the pixel or in a body gets none.
 */
export function samplesInUse(build: (point: Vec3) => Handle, movesParams = false, fewest = 0): (readonly number[])[] {
  const value = build(wrap(POINT));
  const { scopes } = value.node;
  if (scopes.some((scope) => scope !== "frame")) return [];
  const affordable = Math.max(Math.floor(MOST_WORK / (costOf({ params: [], results: [value.node] }).work + 1)), fewest);
  return indices(Math.min(scopes.length > 0 ? SAMPLES : 1, affordable)).map((sample) => {
    const dimensions = new Map<unknown, number>();
    const shareOf = (key: unknown): number =>
      shareAt(
        sample,
        cached(dimensions, key, () => dimensions.size),
      );
    return evaluated(value, (node) => {
      if (node === POINT) return [shareOf(0), shareOf(1), shareAt(sample, SAMPLES)].map(toFinite);
      if (node.kind === "param")
        return movesParams ? paramAt(node.data, shareOf(node.data.name)).map(toFinite) : node.data.initial;
      if (node.kind === "input" && node.data.startsWith("time"))
        return [node.data === "time" ? toFinite(SECONDS * shareOf(2)) : 0];
      return indices(laneCount(node.type)).map(() => (node.kind === "texel" ? 255 : 512));
    });
  });
}
