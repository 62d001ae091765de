import { cameraFor, pick, raymarch, sdf3, time } from "isoshade";

const houses = sdf3.repeat(
  [0.5, 0, 0.5],
  ({ random, centre }) => {
    const height = random.mul(0.7).add(0.75).sub(centre.length().mul(0.55));
    const walls = sdf3.box([0.34, height, 0.34], 0.015).translate(0, height.mul(0.5), 0);
    const roof = sdf3.pyramid(0.4, 0.24).translate(0, height.add(0.11), 0).paint("#e2583e");
    return walls.union(roof).paint(pick(random.mul(97).mod(4), ["#fff3dc", "#ffdf9e", "#8ecae6", "#f7b2ad"]));
  },
  { count: 4, seed: 5 },
);

const ground = sdf3.box([2.4, 0.16, 2.4], 0.05).translate(0, -0.08, 0).paint("#8cc084", { roughness: 0.9 });
const town = houses.union(ground);

const camera = cameraFor(town, { azimuth: time.mul(0.2).add(0.5), elevation: 0.55, orthographic: true, zoom: 1.08 });

export default raymarch(town, { camera, light: { ambient: 1.7, occlusion: 0.7 } }).over("#cfe8ef");
