import { cameraFor, cycle, raymarch, sdf3 } from "isoshade";
import { text } from "isoshade/text";

const letters = text("iso", { size: 1.6, variation: { wght: 900 } })
  .extrude(0.4, { bevel: 0.05 })
  .fit(2)
  .paint("#ffcf70", { metalness: 0.7, roughness: 0.3 });

const floor = sdf3.plane([0, 1, 0], letters.bounds().min[1]).paint("#27526b", { roughness: 0.7 });
const scene = letters.union(floor);

const sway = cycle(8)
  .mul(2 * Math.PI)
  .sin()
  .mul(0.5);

export default raymarch(scene, { camera: cameraFor(scene, { azimuth: sway, elevation: 0.35, zoom: 1.12 }) }).over(
  "#12293a",
);
