import { type PictureLike, render, sdf } from "isoshade";
import { text } from "isoshade/text";
import { FRAME } from "./cpu.js";
import { flowerPoints } from "./crowds.js";
import { elapsed, ms, table, timeOf, times } from "./timing.js";

const flower = (points: number): PictureLike => sdf.path(`M${flowerPoints(points).join(" ")}Z`).fill("gold");

const SCENES: Record<string, () => PictureLike> = {
  "A path of 100 segments": () => flower(100),
  "1,000 segments": () => flower(1000),
  "10,000 segments": () => flower(10_000),
  "One word": () => text("Play").fill("gold"),
};

export async function artwork(): Promise<void> {
  const rows: [name: string, first: number, warm: number][] = [];
  for (const [name, build] of Object.entries(SCENES)) {
    let picture: PictureLike = 0;
    const first = await elapsed(() => {
      picture = build();
      render(picture, FRAME);
    });
    rows.push([name, first, await timeOf(() => render(picture, FRAME))]);
  }
  table(
    ["Scene", "Built and drawn", "Drawn again", "Against 100 segments"],
    rows.map(([name, first, warm]) => [name, ms(first), ms(warm), times(warm / rows[0][2])]),
  );
}
