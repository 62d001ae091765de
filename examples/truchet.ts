import { linearGradient, param, position, sdf } from "isoshade";

const size = 0.25;
const quarter = sdf
  .arc(size / 2, Math.PI / 2)
  .rotate(-Math.PI / 4)
  .translate(-size / 2, -size / 2);
const tile = quarter.union(quarter.rotate(Math.PI));

const seed = param("seed", 1, { min: 0, max: 20, step: 1 });
const paths = sdf.repeat(size, ({ random }) => tile.rotate(random.step(0.5).mul(Math.PI / 2)), { seed });
const ink = linearGradient(position, [-1, -1], [1, 1], ["#ff5e7e", "#ffb347", "#4de3c1"], { space: "oklab" });

export default paths.stroke("#fff9", 0.012).over(paths.stroke(ink, 0.075)).over("#191a2e");
