import { render } from "isoshade";
import { FRAME } from "./cpu.js";
import { CROWDS, type CrowdName } from "./crowds.js";
import { alone, firstImage } from "./large.js";
import { skiaScene } from "./skia.js";
import { ms, table, timeOf, times } from "./timing.js";

/** The mean difference of two images' bytes. */
const unlikeness = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
  Array.from(a).reduce((sum, byte, at) => sum + Math.abs(byte - b[at]), 0) / a.length;

/** Against Skia, and then the first image against the later ones. */
export async function skia(): Promise<void> {
  const [rows, face] = [[] as string[][], firstImage("face")];
  for (const name of Object.keys(CROWDS) as CrowdName[]) {
    const [picture, peer] = [await CROWDS[name](), skiaScene(name)];
    if (!name.includes("tree") && unlikeness(render(picture, FRAME).data, peer()) > 4)
      throw new Error(`Skia draws another picture for ${name}.`);
    const [ours, theirs, first] = [await timeOf(() => render(picture, FRAME)), await timeOf(peer), firstImage(name)];
    rows.push([name, ms(ours), ms(theirs), times(ours / theirs), ms(first), times(first / ours), times(first / face)]);
  }
  table(["Scene", "isoshade", "Skia", "÷ Skia", "First image", "÷ later ones", `÷ the face's (${ms(face)})`], rows);
}

export function unions(): void {
  const firsts = ["unionOf", "sdf.union", ".union"].map((way) => [way, firstImage(way)] as const);
  table(
    ["10,000 circles by", "First image", "÷ `unionOf`"],
    firsts.map(([way, time]) => [`\`${way}\``, ms(time), times(time / firsts[0][1])]),
  );
}

export function growth(): void {
  const rows = ["layers", "over", "sdf.union"].map((way) => {
    const [few, many] = [1000, 10_000].map((count) => alone("growth", way, count));
    return [`\`${way}\``, ...["first", "later", "bytes"].map((measure) => times(many[measure] / few[measure]))];
  });
  table(["From 1,000 discs to 10,000, by", "First image", "Later ones", "Memory"], rows);
}
