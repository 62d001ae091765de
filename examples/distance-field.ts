import { contours, sdf, time } from "isoshade";

const star = sdf.star(5, 0.5).rotate(time.mul(0.2)).translate(-0.2, 0.15);
const moon = sdf.moon(0.36, 0.32, 0.2).rotate(2.4).translate(0.38, -0.35);

export default contours(star.union(moon, { smooth: 0.12 }), 0.07);
