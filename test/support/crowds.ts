import { alphaTest, layers, loop, position, sdf, time, vec3 } from "isoshade";

const place = (shape, at) => shape.rotate(at * 0.37).translate(Math.sin(at * 7) * 0.9, Math.cos(at * 3) * 0.9);

export const stars = (count) => Array.from({ length: count }, (_, at) => place(sdf.star(5, 0.08 + at / 2000), at));

const mixed = stars(40).map((star, at) => (at % 2 ? star : place(sdf.box([0.1, 0.01 * at]), at)));
const painted = stars(16).map((star, at) => star.fill([at / 16, 0.105561346, 1 - at / 20, 0.9]));
const discs = Array.from({ length: 18 }, (_, at) => place(sdf.circle(0.3 + at / 100), at + 1));
const inkOf = (at) => [(at + 1) / 20, 0.3, 1 - at / 20];

/** Pictures with long runs of like steps, which an export rolls into loops. */
export const CROWDS = Object.entries({
  "a union": sdf.union(stars(30)).fill("gold"),
  "a union of two kinds in turn": sdf.union(mixed).rotate(time).fill("gold"),
  "a smooth union": sdf.union(stars(16), { smooth: 0.2 }).fill("gold"),
  "a smooth union with a stranger in the middle": sdf
    .union(stars(28).toSpliced(14, 0, sdf.box(0.5)), { smooth: 0.2 })
    .fill("gold"),
  "a chain of cuts": stars(16)
    .reduce((plate, star) => plate.subtract(star), sdf.circle(1))
    .fill("gold"),
  "pictures over a ground": painted.reduce((below, top) => top.over(below), "navy"),
  "pictures under one another": painted.reduce((top, below) => top.over(below)),
  "stars with a shadow, a fill and a stroke each": stars(13)
    .slice(1)
    .reduce(
      (below, star, at) => star.stroke("white").over(star.fill(inkOf(at)).over(star.shadow().over(below))),
      "navy",
    ),
  "colours mixed by masks": discs.reduce((colour, disc, at) => colour.mix(inkOf(at), disc.mask()), vec3("navy")),
  "layers on nothing, with depths and dropped pixels": layers(
    discs.map((disc, at) => ({
      picture: alphaTest(disc.fill(inkOf(at)), 0.3),
      depth: position.x.mul(Math.sin(at + 1)),
    })),
  ).flattened,
  "loops that share what they read in different ways": Array.from({ length: 26 })
    .reduce(
      ([value, before], _, at) => {
        const gain = before.mul(0.9).add(0.1);
        const turn = (x) =>
          x
            .mul(gain.mul(0.25))
            .add(gain.mul(at === 7 ? 0.25 : 0.5))
            .sub(gain.mul(0.5))
            .clamp(-2, 2);
        return [loop(2, value, turn), gain];
      },
      [position.x, position.y],
    )[0]
    .add(0.5),
  "a union in each cell": sdf.repeat(1, sdf.union(stars(13)).scale(0.5), { reach: 0 }).fill("gold"),
});
