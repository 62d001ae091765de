import { type Float, linearGradient, noise, palette, position, sdf, time, vec2 } from "isoshade";

const sun = sdf.circle(0.3).translate(0.2, 0.22);
const sky = linearGradient(position, [0, -0.1], [0, 1], ["#ffb66b", "#f2668b", "#46327e"], { space: "oklab" });

function ridge(depth: number) {
  const height = (x: Float) =>
    noise.fbm(noise.perlin, vec2(x.mul(1.3).add(time.mul(depth * 0.05)), 0.5), { octaves: 4, seed: depth });
  const land = sdf.halfPlane([0, 1], -0.25 - depth * 0.25).displace((p) => height(p.x).mul(0.7));
  return land.fill(palette(depth / 3, ["#c9587f", "#6b3474", "#1f1740"]));
}

export default [0, 1, 2, 3].reduce(
  (behind, depth) => ridge(depth).over(behind),
  sun.fill("#fff1c2").over(sun.glow("#ffe29aaa", 0.6)).over(sky),
);
