import { noise, palette, param, raymarch, sdf, sdf3, time, type Vec3 } from "isoshade";

const seed = param("seed", 3, { min: 0, max: 20, step: 1 });

/** Above the sea, in the direction of a point. */
const heightAt = (p: Vec3) =>
  noise.fbm(noise.simplex, p.normalize().mul(1.1), { octaves: 4, seed }).sub(0.51).mul(0.25);

const ground = (p: Vec3) =>
  palette(p.length(), [
    [1.002, "#ecd9a0"],
    [1.008, "#86bb55"],
    [1.03, "#2f7a45"],
    [1.045, "#8b7660"],
    [1.056, "#ffffff"],
  ]);

const land = sdf3.sphere(1).displace(heightAt).paint(ground, { roughness: 0.9 });
const sea = sdf3.sphere(1).paint("#1c64b4", { roughness: 0.3 });
const planet = land.union(sea, { smooth: 0.012 }).rotateY(time.mul(0.2));

const light = { direction: [-1, 0.5, 0.7], intensity: 1.3, ambient: 0.35, occlusion: 0 };
const space = sdf.circle(0.74).glow("#4d9fff", 0.35).over("#070b1c");

export default raymarch(planet, { camera: { eye: [0, 0, 3.35] }, light }).over(space);
