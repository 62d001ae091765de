import { noise, oklch, position } from "isoshade";

const p = position.mul(3.2);
const pane = noise.worley(p, { feature: "id" });
const lead = noise.worley(p, { feature: "border" });
const ripple = noise.perlin(position.mul(14)).mul(0.08);

const glass = oklch(lead.sqrt().mul(0.35).add(ripple).add(0.45), 0.15, pane.mul(0.6).add(0.55));

export default lead.smoothstep(0.06, 0.04).fill("#14121c").over(glass);
