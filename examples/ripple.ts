import { param, render, sdf, sprite, texture, time } from "isoshade";

const body = sdf.arch([1.2, 1.5]).subtract(sdf.repeat([0.4, 9], sdf.circle(0.14)).translate(0, -0.76), { smooth: 0.1 });
const eyes = sdf.ellipse([0.11, 0.17]).translate(0.24, 0.2).mirrorX();
export const textures = { ghost: render(eyes.fill("#223").over(body.fill("white")), { width: 192, height: 192 }) };

const ghost = sprite(texture("ghost"), {
  size: 1.9,
  tint: param("tint", "#9fffe0dd"),
  distort: (uv) => uv.add([uv.y.mul(16).add(time.mul(4)).sin().mul(0.025), 0]),
});

export default ghost.over("#1b1433");
