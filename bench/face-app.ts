import { sdf, time, toGLSL } from "isoshade";

const eyes = sdf.circle(0.15).translate(0.3, 0.25).mirrorX();

console.log(toGLSL(sdf.circle(0.8).subtract(eyes).rotate(time).fill("gold").over("#123")));
