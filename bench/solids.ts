import { type RaymarchOptions, raymarch, render, type Solid, sdf3, time, toGLSL } from "isoshade";
import { launch } from "../scripts/browser.js";
import { SIZE } from "./cpu.js";
import { EYE, FOV, HAND_MARCHED_GLSL, LIGHT, type SolidName } from "./hand-marchers.js";
import { race } from "./race.js";
import { TIME } from "./scenes.js";
import { inTurns, median, ms, table, times } from "./timing.js";

function stillLife(): Solid {
  const ball = sdf3.sphere(0.55).translate(-0.5, time.sin().mul(0.1), 0).paint("tomato");
  const block = sdf3.box(0.8, 0.08).translate(0.35, -0.2, 0).paint("teal");
  const ring = sdf3.torus(0.35, 0.12).translate(0, -0.48, 1).paint("gold");
  return sdf3.union([ball.union(block, { smooth: 0.3 }), ring, sdf3.plane([0, 1, 0], -0.6).paint("#dadada")]);
}

const SOLIDS: Record<SolidName, () => Solid> = {
  "still life": stillLife,
  twist: () => sdf3.box([1.1, 2.2, 0.5], 0.05).twist(2.5).paint("tomato"),
};

const NAMES = Object.keys(SOLIDS) as SolidName[];

/** With the default antialiasing, and with one ray a pixel, as the hand-written marchers have. */
const picturesOf = (name: SolidName) =>
  [{}, { samples: 1 }].map((options: RaymarchOptions) =>
    raymarch(SOLIDS[name](), { camera: { eye: EYE, fov: FOV }, light: LIGHT, ...options }),
  );

/** The lighting differs a little, so only a large difference counts. */
function checkAlike(name: string, a: ArrayLike<number>, b: ArrayLike<number>): void {
  const strays = Array.from(a).filter((byte, at) => Math.abs(byte - b[at]) > 60).length;
  if (strays > a.length / 20) throw new Error(`The marchers for ${name} draw different pictures.`);
}

export async function marchedGlsl(): Promise<void> {
  for (const driver of ["SwiftShader", "llvmpipe"] as const) {
    const browser = await launch(driver);
    const [page, rows] = [await browser.newPage(), [] as string[][]];
    for (const name of NAMES) {
      const ours = picturesOf(name).map((picture) => toGLSL(picture, { precision: "native" }));
      const drawn = await page.evaluate(race, {
        shaders: [HAND_MARCHED_GLSL[name], ...ours],
        size: SIZE,
        time: TIME,
        seconds: 8,
      });
      for (const { row } of drawn) checkAlike(name, row, drawn[0].row);
      const [hand, smooth, rough] = drawn.map((each) => median(each.times));
      rows.push([name, ms(hand), ms(smooth), times(smooth / hand), ms(rough), times(rough / hand)]);
    }
    await browser.close();
    table([driver, "By hand", "Native", "÷ by hand", "`samples: 1`", "÷ by hand"], rows);
  }
}

export async function marchedCpu(): Promise<void> {
  const rows: string[][] = [];
  for (const name of NAMES) {
    // Each scene has a copy of the module to itself, so that the engine inlines its distance.
    const { HAND_SCENES, marchByHand } = await import(`./hand-marchers.js?${NAMES.indexOf(name)}`);
    const scene = HAND_SCENES[name](TIME);
    const byHand = (): Uint8ClampedArray => marchByHand(scene, SIZE);
    const ours = picturesOf(name).map(
      (picture) => () => render(picture, { width: SIZE, height: SIZE, time: TIME }).data,
    );
    for (const draw of ours) checkAlike(name, draw(), byHand());
    const [hand, smooth, rough] = await inTurns(byHand, ...ours);
    rows.push([name, ms(hand), ms(smooth), times(hand / smooth), ms(rough), times(hand / rough)]);
  }
  table(["Scene", "Hand-written JS", "isoshade", "Speed-up", "`samples: 1`", "Speed-up"], rows);
}
