import { type PictureLike, render, sdf } from "isoshade";
import { text } from "isoshade/text";
import { FRAME } from "./cpu.js";
import { elapsed, ms, table, timeOf, times } from "./timing.js";

function flower(points: number): PictureLike {
  const corners = Array.from({ length: points }, (_, at) => {
    const angle = (2 * Math.PI * at) / points;
    return [Math.cos, Math.sin].map((part) => part(angle) * (0.7 + 0.2 * Math.sin(9 * angle)));
  });
  return sdf.path(`M${corners.join(" ")}Z`).fill("gold");
}

const LINE = "Sphinx of black quartz, judge my vow, and be quick.";

const SCENES: Record<string, () => PictureLike> = {
  "A path of 100 segments": () => flower(100),
  "1,000 segments": () => flower(1000),
  "10,000 segments": () => flower(10_000),
  "One word": () => text("Play").fill("gold"),
  "1,000 glyphs": () => text(Array(24).fill(LINE).join("\n"), { size: 0.066 }).fill("gold"),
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
