import { alphaTest, layers, linearGradient, noise, position, render, sdf, sprite, texture, time, vec4 } from "isoshade";

// The art: six frames of a walk, three to a row, drawn by the library.
function pose(frame: number) {
  const swing = Math.sin((frame * Math.PI) / 3 + 0.5) * 0.6;
  const limb = (y: number, way: number) =>
    sdf
      .capsule([0, 0], [0, -0.48], 0.1)
      .rotate(swing * way)
      .translate(0, y);
  const body = sdf.box([0.6, 0.66], 0.2).union(sdf.box([0.76, 0.52], 0.22).translate(0, 0.6));
  const front = sdf.circle(0.08).translate(0.18, 0.62).fill("#123").over(limb(0.18, 0.9).fill("#ffd166"));
  const figure = front.over(body.fill("#ef476f")).over(limb(-0.33, 1).union(limb(-0.33, -1)).fill("#26315c"));
  return sprite(figure, { centre: [(frame % 3) - 1, frame < 3 ? 0.5 : -0.5], size: 1 });
}
export const textures = { walk: render(layers([0, 1, 2, 3, 4, 5].map(pose)), { width: 384, height: 256 }) };

const walker = sprite(texture("walk").sheet({ frameSize: 128, rate: 10 }), { centre: [-0.1, -0.35], size: 0.9 });
const hills = sdf.halfPlane([0, 1], -0.6).displace((p) => noise.perlin([p.x.add(time.mul(0.3)), 0.5]).mul(0.7));
const backdrop = hills.fill("#4fb477").over(linearGradient(position, [0, -0.5], [0, 1], ["#bfe8ff", "#3c7fd6"]));
const puff = noise
  .fbm(noise.simplex, position.mul(2).add([time.mul(0.2), 0]), { octaves: 3 })
  .sub(position.sub([0.1, 0.5]).mul([0.5, 1.4]).length());

export default layers([
  { picture: alphaTest(walker, 0.5), depth: 0.2 },
  { picture: backdrop, depth: 0.9 },
  { picture: sdf.circle(0.14).translate(0.55, 0.62).glow("#ffb020", 0.7), blend: "add", depth: 0.8, depthWrite: false },
  { picture: vec4(1, 1, 1, puff.mul(5).min(0.8)), depth: 0.7, depthWrite: false },
]);
