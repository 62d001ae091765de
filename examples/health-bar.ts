import { palette, param, position, sdf, time } from "isoshade";

const health = param("health", 0.7, { min: 0, max: 1 });

const frame = sdf.box([1.5, 0.3], 0.15).translate(0.12, 0);
const well = frame.offset(-0.045);
const level = well.intersect(sdf.halfPlane([1, 0], health.mul(1.41).sub(0.585)));
const stripes = sdf.repeat([0.16, 1], sdf.parallelogram([0.06, 0.4], 0.2)).translate(time.mul(0.1), 0);
const colour = palette(health, ["#ff3b4e", "#ffc53d", "#3ddc84", "#3ddc84"]).rgb;
const heart = sdf.heart(0.5).offset(0.02).scale(time.mul(6).sin().max(0).mul(0.06).add(1)).translate(-0.66, 0);

export default heart
  .fill("#ff4d6d")
  .over(heart.offset(0.04).fill("white"))
  .over(heart.shadow("#0008"))
  .over(stripes.intersect(level).fill("#ffffff30"))
  .over(level.fill(colour.mul(position.y.mul(1.6).add(0.9))))
  .over(well.fill("#141824"))
  .over(frame.fill("#e8ecf5"))
  .over(level.glow(colour.mul(0.6), 0.45))
  .over("#1f2538");
