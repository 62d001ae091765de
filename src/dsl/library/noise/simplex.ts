import { checkOptions, type Float, fromLanes, lanesOf, libraryFn, minus, sizeOf } from "../../language/index.js";
import { defineNoise, type NoisePoint, randomSlope, type SeedOptions } from "./define.js";

const sum = (terms: readonly Float[]): Float => terms.reduce((total, term) => total.add(term));

/** The corners between the first and last of the point's simplex, as steps along its largest coordinates first. */
function middleCorners([x, y, z]: readonly Float[]): Float[] {
  const xLeads = x.step(y).named("xLeads");
  if (!z) return [fromLanes([xLeads, minus(1, xLeads)]).named("middle")];
  const [yLeads, xBeatsZ] = [y.step(z).named("yLeads"), x.step(z).named("xBeatsZ")];
  const wins = fromLanes([xLeads.add(xBeatsZ), minus(1, xLeads).add(yLeads), minus(2, yLeads).sub(xBeatsZ)]).named(
    "rank",
  );
  return [wins.step(1.5).named("second"), wins.step(0.5).named("third")];
}

const simplexNoise = /* @__PURE__ */ defineNoise("simplexNoise", (p, hashOf) => {
  const size = sizeOf(p);
  const skew = (Math.sqrt(size + 1) - 1) / size;
  const unskew = (1 - 1 / Math.sqrt(size + 1)) / size;
  const skewed = p.add(sum(lanesOf(p)).mul(skew)).named("skewed");
  const cell = skewed.floor().named("cell");
  const within = skewed.sub(cell).named("within");
  const local = within.sub(sum(lanesOf(within)).mul(unskew)).named("local");
  const middles = middleCorners(lanesOf(within));
  // Side by side, the hashes' long chains of steps overlap in the processor.
  const hashes = libraryFn(
    { name: "cornerHashes", role: "function", noun: "hashes" },
    ["cell", ...(size === 2 ? ["middle"] : ["second", "third"])].map((name) => `${p.type} ${name}` as const),
    (first, ...steps) => fromLanes([0, ...steps, 1].map((step) => hashOf(lanesOf(first.add(step))))),
  )(cell, ...middles);
  const shareOf = libraryFn(
    { name: "simplexCorner", role: "function", noun: "share" },
    ["float random", `${p.type} offset`],
    (random, offset) => {
      // A reach of √½ ends before the far side of the simplex, so nothing jumps there.
      const falloff = minus(0.5, offset.dot(offset)).max(0).named("falloff");
      return falloff.pow(4).mul(randomSlope(random, offset));
    },
  );
  const shares = [0, ...middles, 1].map((steps, count) =>
    shareOf(
      lanesOf(hashes)[count],
      typeof steps === "number" ? local.add(count * unskew - steps) : local.sub(steps).add(count * unskew),
    ),
  );
  // The first corner's share can be tiny. Added last, it needs no guard against underflow.
  return shares
    .reduceRight((total, share) => total.add(share).named("total"))
    .mul(size === 2 ? 46.7 : 49)
    .add(0.5);
});

/** Ken Perlin's simplex noise in 0..1: like `perlin`, but on triangles, with less of a grid to it. It cannot tile. */
export function simplex(p: NoisePoint, options: SeedOptions = {}): Float {
  if ("period" in Object(options))
    throw new TypeError("noise.simplex cannot tile, so it takes no period. Use noise.perlin, which can.");
  return simplexNoise("noise.simplex", p, checkOptions("noise.simplex", options, ["seed"]));
}
