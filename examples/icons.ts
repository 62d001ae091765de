import { linearGradient, position, sdf } from "isoshade";

const door = sdf.arch([0.09, 0.15]).translate(0, -0.09);
const house = sdf.polygon([
  [0, 0.17],
  [0.18, 0],
  [0.12, 0],
  [0.12, -0.14],
  [-0.12, -0.14],
  [-0.12, 0],
  [-0.18, 0],
]);
const icons = [
  sdf.heart(0.33),
  sdf.star(5, 0.17, 0.08).offset(0.012).translate(0, -0.01),
  sdf.gear(8, 0.17, 0.05).subtract(sdf.circle(0.06)),
  house.subtract(door),
  sdf.moon(0.16, 0.14, 0.1).rotate(0.6),
  sdf
    .ring(0.1, 0.04)
    .union(sdf.capsule([0.08, -0.08], [0.17, -0.17], 0.025))
    .translate(-0.03, 0.03),
  sdf.droplet([0.22, 0.34]),
  sdf.shield([0.27, 0.33]).subtract(
    sdf
      .polyline([
        [-0.06, 0.02],
        [-0.01, -0.03],
        [0.07, 0.07],
      ])
      .offset(0.018),
  ),
  sdf.arrow([-0.12, -0.12], [0.13, 0.13], 0.07, [0.15, 0.22]),
];

const glyphs = sdf.union(
  icons.map((icon, at) => icon.translate(((at % 3) - 1) * 0.62, (1 - Math.floor(at / 3)) * 0.62)),
);
const tiles = sdf.repeat(0.62, sdf.box(0.52, 0.13), { count: 3, reach: 0 });
const sheen = linearGradient(position, [-1, 1], [1, -1], ["#ff5f8f", "#8a5cff", "#1fb8e8"], { space: "oklab" });

export default glyphs.fill("white").over(tiles.fill(sheen)).over(tiles.shadow("#1d243355")).over("#f2f0f7");
