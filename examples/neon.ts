import { type Shape, sdf, time, vec4 } from "isoshade";

const bricks = sdf.repeatBricks([0.34, 0.16], sdf.box([0.315, 0.135], 0.012));
const wall = bricks.fill(bricks.cellAt().random.mul(0.05).add([0.13, 0.09, 0.14])).over("#0c0910");

function tube(path: Shape, colour: string) {
  const hum = time.mul(40).sin().mul(0.03).add(0.7);
  return path
    .stroke("white", 0.014)
    .over(path.stroke(colour, 0.04))
    .over(path.outline(0.02).glow(vec4(colour, hum), 0.45));
}

const bolt = sdf.polygon([
  [0.1, 0.33],
  [-0.17, -0.04],
  [0, -0.04],
  [-0.08, -0.36],
  [0.19, 0.05],
  [0.02, 0.05],
]);

export default tube(bolt, "#35e0ff")
  .over(tube(sdf.heart(1.45), "#ff3d9a"))
  .over(wall);
