import { conicGradient, position, sdf, time } from "isoshade";

const turn = time.mul(4);
const track = sdf.ring(0.62, 0.13);
const tail = conicGradient(position, [0, 0], turn, [
  [0.15, "#6a5cff00"],
  [0.7, "#3fa9ff"],
  [1, "#7dffd8"],
]);
const head = sdf.circle(0.065).translate(0.62, 0).rotate(turn);

const dots = sdf.repeatAround(8, ({ index }) => {
  const beat = index
    .div(8)
    .sub(turn.div(2 * Math.PI))
    .fract();
  return sdf.circle(beat.mul(0.05).add(0.015)).translate(0.28, 0);
});

export default head
  .fill("#7dffd8")
  .over(track.fill(tail))
  .over(head.glow("#7dffd877", 0.3))
  .over(dots.fill("#c9d4ff"))
  .over(track.fill("#ffffff10"))
  .over("#11152a");
