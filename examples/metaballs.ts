import { palette, param, position, sdf, time, vec2 } from "isoshade";

// Each row is a ball's radius, its two speeds and its phase.
const balls = Array.from({ length: 9 }, (_, at) => [0.1 + (at % 4) * 0.04, 0.4 + at * 0.07, 0.9 - at * 0.06, at * 2.4]);

const goo = sdf.unionOf(
  balls,
  ([radius, across, up, phase]) =>
    sdf.circle(radius).translate(
      vec2(across, up)
        .mul(time)
        .add([phase, phase.mul(1.7)])
        .sin()
        .mul(0.6),
    ),
  { smooth: param("melt", 0.3, { min: 0, max: 0.6 }) },
);

const depth = goo.distance().mul(-5);
const colour = palette(depth.add(position.y.mul(0.25)), ["#ff2e83", "#ff8a3d", "#ffe98a"]);

export default goo.fill(colour).over(goo.glow("#ff2e8399", 0.35)).over("#1a0f2b");
