import { param, sdf, time } from "isoshade";

const eye = sdf.circle(param("eye", 0.13, { min: 0, max: 0.3 })).translate(0.3, 0.25);
const smile = sdf.arc(0.5, 2, 0.09).rotate(Math.PI);
const face = sdf.circle(0.8).subtract(eye.mirrorX()).subtract(smile);

export default face.rotate(time.sin().mul(0.3)).fill("gold").over("#123");
