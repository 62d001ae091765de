import { cameraFor, raymarch, sdf, sdf3, type Vec3 } from "isoshade";

const foot = sdf
  .box([1, 0.14], 0.05)
  .translate(0, 0.07)
  .union(sdf.capsule([-0.3, 0.2], [0.3, 0.2], 0.1), { smooth: 0.04 });
const stem = sdf.trapezoid(0.42, 0.18, 1.1).translate(0, 0.75);
const collar = sdf.capsule([-0.24, 1.2], [0.24, 1.2], 0.035);
const crown = sdf.trapezoid(0.2, 0.6, 0.45).translate(0, 1.5);
const body = foot.union(stem, { smooth: 0.3 }).union(collar.union(crown), { smooth: 0.1 }).revolve();

const notches = sdf3.repeatAround(8, sdf3.sphere(0.1).translate(0.27, 1.74, 0));
const dome = sdf3
  .sphere(0.17)
  .translate(0, 1.64, 0)
  .union(sdf3.sphere(0.06).translate(0, 1.88, 0), { smooth: 0.06 });
const queen = body.subtract(notches, { smooth: 0.02 }).union(dome).paint("#f6ead2", { roughness: 0.25 });

function squares({ xz }: Vec3) {
  const waves = xz.mul(Math.PI / 1.3).cos();
  return waves.x.mul(waves.y).step(0).fill("#7c3a26").over("#d9a46c");
}

const scene = queen.union(sdf3.plane().paint(squares, { roughness: 0.5 }));

export default raymarch(scene, { camera: cameraFor(scene, { elevation: 0.45, zoom: 1.05 }) }).over("#2a1710");
