import { linearGradient, param, position, sdf } from "isoshade";
import { text } from "isoshade/text";

const pressed = param("pressed", 0, { min: 0, max: 1 });

const drop = pressed.mul(-0.06);
const plate = sdf.box([1.6, 0.62], 0.2);
const face = plate.translate(0, drop);
const arrow = sdf
  .path("M8 5v14l11-7z", { viewBox: [0, 0, 24, 24] })
  .scale(0.22)
  .offset(0.02)
  .translate(-0.5, 0);
const label = text("Play", { size: 0.4, variation: { wght: 750 } })
  .translate(0.17, 0)
  .union(arrow)
  .translate(0, drop);

export default label
  .fill("white")
  .over(label.shadow("#06402888", { offset: [0, -0.02], blur: 0.02 }))
  .over(face.fill(linearGradient(position, [0, 0.3], [0, -0.3], ["#4be39a", "#16a968"])))
  .over(plate.translate(0, -0.08).fill("#0c7a49"))
  .over(plate.shadow("#0007", { offset: [0, -0.13], blur: 0.1 }))
  .over("#1f2538");
