import { cube, discardIf, layers, type Surface, sphere, time, vec3 } from "isoshade";

const camera = { eye: [0, 2, 4], fov: 0.78 };

/** Drops the half where v > 0.5, and lights the rest on the side that is seen. */
const half =
  (colour: string) =>
  ({ uv, normal, frontFacing }: Surface) => {
    const light = frontFacing.select(normal, normal.neg()).dot([0.3, 0.5, 0.8]).mul(0.4).add(0.65);
    return discardIf(vec3(colour).mul(light), uv.y.greaterThan(0.5));
  };

const ball = { camera, centre: [-0.95, 0.2, 0], radius: 0.8 };
const block = { camera, centre: [0.9, 0.1, 0], size: 1.1, rotation: [0, time.mul(0.5), 0] };

export default layers([
  "#1d2433",
  sphere(half("#3ddc84"), { ...ball, cull: "front" }),
  sphere(half("#ff4d5e"), { ...ball, cull: "back" }),
  cube(half("#3ddc84"), { ...block, cull: "front" }),
  cube(half("#ff4d5e"), { ...block, cull: "back" }),
]);
