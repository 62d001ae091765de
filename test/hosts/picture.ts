import { discardIf, param, position, sdf, texture, time, uv, vec4 } from "isoshade";

// It stops moving after a second, so that a host may keep its own clock.
const triangle = sdf
  .rightTriangle([param("radius", 0.2, { min: 0, max: 1 }).mul(2), 1])
  .translate(time.min(1).mul(0.5), 0.2);
const photo = texture("photo").sample(uv.mul([2, 1]));
const ground = uv.x.lessThan(0.5).select(photo, texture("main").sample(uv, { filter: "nearest" }));

export default discardIf(
  triangle.fill(vec4(uv, 0.9, 0.6)).over(ground),
  position.distance([-0.8, -0.5]).lessThan(0.31),
);
