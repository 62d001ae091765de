import { checkOptions, type Float, fromLanes, lanesOf, libraryFn, minus, sizeOf } from "../../language/index.js";
import { defineNoise, type NoisePoint, randomSlope, type SeedOptions } from "./define.js";

const sum = (terms: readonly Float[]): Float => terms.reduce((total, term) => total.add(term));

/** By dimension: the names of the middle corners, and what makes the noise fill 0..1. */
const MIDDLES = [[], ["middle"], ["second", "third"], ["second", "third", "fourth"]];
const SCALES = [35.7, 46.7, 49, 51];

function middleCornersIn4D([x, y, z, w]: readonly Float[]): Float[] {
  // Each pair is compared once, so even in a tie no two coordinates have one rank.
  const [xy, xz, xw] = lanesOf(x.step(fromLanes([y, z, w])).named("xBeats"));
  const [yz, yw] = lanesOf(y.step(fromLanes([z, w])).named("yBeats"));
  const zw = z.step(w).named("zBeats");
  const wins = fromLanes([
    sum([xy, xz, xw]),
    sum([minus(1, xy), yz, yw]),
    minus(2, xz.add(yz)).add(zw),
    minus(3, sum([xw, yw, zw])),
  ]).named("rank");
  return MIDDLES[3].map((name, at) => wins.step(2.5 - at).named(name));
}

/** The corners between the first and last of the point's simplex, as steps along its largest coordinates first. */
function middleCorners(within: readonly Float[]): Float[] {
  if (within.length === 1) return [];
  if (within.length === 4) return middleCornersIn4D(within);
  const [x, y, z] = within;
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
    ["cell", ...MIDDLES[size - 1]].map((name) => `${p.type} ${name}` as const),
    (first, ...steps) => [0, ...steps, 1].map((step) => hashOf(lanesOf(first.add(step)))),
  )(cell, ...middles);
  // Up to four come back as one vector.
  const randoms: readonly Float[] = Array.isArray(hashes) ? hashes : lanesOf(hashes as never);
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
      randoms[count],
      typeof steps === "number" ? local.add(count * unskew - steps) : local.sub(steps).add(count * unskew),
    ),
  );
  // The first corner's share can be tiny. Added last, it needs no guard against underflow.
  return shares
    .reduceRight((total, share) => total.add(share).named("total"))
    .mul(SCALES[size - 1])
    .add(0.5);
});

/** Ken Perlin's simplex noise in 0..1: like `perlin`, but on triangles, with less of a grid to it. It cannot tile. */
export function simplex(p: NoisePoint, options: SeedOptions = {}): Float {
  if ("period" in Object(options))
    throw new TypeError("noise.simplex cannot tile, so it takes no period. Use noise.perlin, which can.");
  return simplexNoise("noise.simplex", p, checkOptions("noise.simplex", options, ["seed"]));
}
