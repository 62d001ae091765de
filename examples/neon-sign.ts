import { hash, layers, sdf, time, vec4 } from "isoshade";
import { text } from "isoshade/text";

const flicker = hash(time.mul(12).floor(), 3).step(0.08).mul(0.5).add(0.5);

const word = text("OPEN", { size: 0.5, letterSpacing: 0.06, variation: { wght: 200 } }).offset(0.004);
const border = sdf.box([1.76, 0.86], 0.16).outline(0.022);
const bricks = sdf.repeatBricks([0.4, 0.16], sdf.box([0.38, 0.14], 0.01), { reach: 0 });

export default layers([
  bricks.fill("#1d1620").over("#100c13"),
  { picture: border.glow("#1f8fff", 0.3), blend: "add" },
  { picture: word.glow(vec4(1, 0.1, 0.45, flicker), 0.36), blend: "add" },
  border.fill("#d8f1ff"),
  word.fill(vec4(1, 0.9, 0.95, flicker)),
]);
