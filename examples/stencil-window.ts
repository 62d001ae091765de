import { float, type Layer, layers, palette, position, type Shape, sdf, time } from "isoshade";

// A test that never passes paints nothing, but its `fail` operation still marks the stencil buffer.
const opening = (shape: Shape): Layer => ({
  picture: float(1).clip(shape),
  stencil: { func: "never", ref: 1, fail: "replace" },
});

const [hole, slot] = [sdf.circle(0.42).translate(0, 0.25), sdf.trapezoid(0.75, 0.25, 0.85).translate(0, -0.35)];
const rays = sdf.repeatAround(12, sdf.pie(2, 0.26)).rotate(time.mul(0.3)).translate(0, 0.25).fill("#ffd166");
const figure = sdf.heart(0.5).translate(time.sin().mul(0.2), 0.25).fill("#ef476f").over(rays).over("#ff9f43");

export default layers([
  palette(position.length().mul(0.7), ["#3a4668", "#161b2c"]),
  opening(hole),
  opening(slot),
  { picture: figure, stencil: { func: "equal", ref: 1 } },
  hole.union(slot).stroke("#c9d1e8", 0.04),
]);
