import { linearGradient, noise, param, position, time, vec3, vec4 } from "isoshade";

const cover = param("cover", 0.5, { min: 0, max: 1 });
const p = position.mul([0.7, 1.2]).add([time.mul(0.04), 0]);
const density = (x: number, y: number) =>
  noise.fbm(noise.simplex, vec3(p.add([x, y]), time.mul(0.03)), { octaves: 5 }).add(cover);

// Where the cloud thins towards the sun, it is lit.
const here = density(0, 0);
const light = here.sub(density(0.04, 0.08)).mul(4).add(0.7).clamp(0, 1);
const cloud = vec4(vec3("#a9bddb").mix("white", light), here.smoothstep(0.95, 1.2).min(0.95));

export default cloud.over(linearGradient(position, [0, -1], [0, 1], ["#9fd3f5", "#2f74d0"]));
