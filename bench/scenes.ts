import { mix, noise, type PictureLike, position, sdf, time, vec3 } from "isoshade";

export const SCENE_NAMES = ["face", "boxes", "clouds", "circles"] as const;
export type SceneName = (typeof SCENE_NAMES)[number];

/** The time at which every scene is drawn. */
export const TIME = 0.5;

/** The same numbers from 0 to 1 in every run. */
export function randomNumbers(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Rows of x, y and radius. Any number of them covers the same area. */
export function circleRows(count: number): number[][] {
  const random = randomNumbers(1);
  const scale = Math.sqrt(200 / count);
  return Array.from({ length: count }, () =>
    [random() * 1.9 - 0.95, random() * 1.9 - 0.95, (0.02 + random() * 0.04) * scale].map(Math.fround),
  );
}

export const circles = (count: number): PictureLike =>
  sdf
    .unionOf(circleRows(count), ([x, y, r]) => sdf.circle(r).translate(x, y), { smooth: 0.05 * Math.sqrt(200 / count) })
    .fill("gold")
    .over("#123");

/** Each builds a new picture, so that the time to a first image can be measured too. */
export const SCENES: Record<SceneName, () => PictureLike> = {
  face: () =>
    sdf.circle(0.8).subtract(sdf.circle(0.15).translate(0.3, 0.25).mirrorX()).rotate(time).fill("gold").over("#123"),
  boxes: () =>
    sdf
      .repeat(0.3, ({ random }) => sdf.box(random.mul(0.15).add(0.1), 0.03), { count: 5, reach: 0 })
      .rotate(time)
      .fill("gold")
      .over("#123"),
  clouds: () => mix(vec3("#123"), vec3("gold"), noise.fbm(noise.simplex, position.mul(2), { octaves: 5 })),
  circles: () => circles(200),
};
