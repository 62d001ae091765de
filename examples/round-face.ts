import { circle, param, position } from "isoshade";

const eye = param("eye", 0.14, { min: 0, max: 0.3 });
const head = circle(position, [0, 0], 0.8, 0.01);
const eyes = circle(position, [-0.3, 0.25], eye, 0.01).add(circle(position, [0.3, 0.25], eye, 0.01));

export default head.sub(eyes).fill("gold").over("#123");
