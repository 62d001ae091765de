import { render } from "isoshade";
import { FRAME } from "./cpu.js";
import { CROWDS, type CrowdName } from "./crowds.js";
import { alone, firstImage } from "./large.js";
import { skiaScene } from "./skia.js";
import { inTurns, ms, table, times } from "./timing.js";

const meanOf = (bytes: Uint8ClampedArray): number => bytes.reduce((sum, byte) => sum + byte, 0) / bytes.length;

/** Against Skia, and then the first image against the later ones. */
export async function skia(): Promise<void> {
  const [rows, face] = [[] as string[][], firstImage("face")];
  for (const name of Object.keys(CROWDS) as CrowdName[]) {
    const [picture, peer] = [await CROWDS[name](), skiaScene(name)];
    // Skia sets type by rules of its own, so only the amount of ink is compared.
    if (!name.includes("tree") && Math.abs(meanOf(render(picture, FRAME).data) - meanOf(peer())) > 1)
      throw new Error(`Skia draws another picture for ${name}.`);
    const [ours, theirs] = await inTurns(() => render(picture, FRAME), peer);
    const first = firstImage(name);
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
