import { cameraFor, palette, param, raymarch, sdf, sdf3 } from "isoshade";

const flutes = sdf
  .flower(9, 0.62)
  .extrude(2.2)
  .rotateX(Math.PI / 2);
const twisted = flutes.twist(param("twist", 1.3, { min: -3, max: 3 }));
const shaped = twisted.displace((p) => p.y.mul(3.2).add(2.6).sin().mul(0.13));
const vase = shaped
  .shell(0.05)
  .intersect(sdf3.box([2, 1.5, 2]), { smooth: 0.04 })
  .paint(
    (p) =>
      palette(p.y, [
        [-0.75, "#0b6e75"],
        [0.1, "#55c1b3"],
        [0.75, "#fdf6e3"],
      ]),
    { roughness: 0.2 },
  );

const scene = vase.union(sdf3.plane([0, 1, 0], -0.75).paint("#f0b8a0", { roughness: 0.8 }));

export default raymarch(scene, { camera: cameraFor(scene, { elevation: 0.5, zoom: 1.3 }) }).over("#f0b8a0");
