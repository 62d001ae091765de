import { cameraFor, cycle, raymarch, sdf3 } from "isoshade";

const phase = cycle(6).mul(2 * Math.PI);

const drops = ["#ff4d6d", "#ffb703", "#2ec4b6", "#5b7cfa", "#c77dff"].map((colour, at) => {
  const swing = phase
    .add(at * 2.5)
    .sin()
    .mul(0.14)
    .add(0.72);
  return sdf3
    .sphere(0.4 - 0.025 * at)
    .translate(swing, 0, 0.25 * Math.sin(at * 2.2))
    .rotateZ(at * 1.26)
    .paint(colour, { roughness: 0.2 });
});

const jelly = sdf3.union([sdf3.sphere(0.3).paint("white", { roughness: 0.2 }), ...drops], { smooth: 0.3 });

export default raymarch(jelly, { camera: cameraFor(jelly, { azimuth: 0.3, elevation: 0.2, zoom: 1.2 }) }).over(
  "#1b1f3b",
);
