import { cycle, raymarch, sdf3 } from "isoshade";

const phase = cycle(6).mul(2 * Math.PI);

const drops = ["#ff4d6d", "#ffb703", "#2ec4b6", "#5b7cfa", "#c77dff"].map((colour, at) => {
  const swing = phase
    .add(at * 2.5)
    .sin()
    .mul(0.2)
    .add(0.58);
  return sdf3
    .sphere(0.4 - 0.03 * at)
    .translate(swing, 0, 0)
    .rotateZ(at * 1.26)
    .rotateY(0.5 + Math.sin(at * 2.2) * 0.6)
    .paint(colour, { roughness: 0.2 });
});

export default raymarch(sdf3.union(drops, { smooth: 0.45 })).over("#fdf0e4");
