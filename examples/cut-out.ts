import { alphaTest, angle, param, position, time, uv, vec4 } from "isoshade";

// Alpha fades outwards in petals; the test drops every pixel where it is too low.
const petals = angle(position).mul(7).add(time).cos().mul(0.2);
const alpha = petals.add(1.2).sub(position.length());

export default alphaTest(vec4(1, uv.yx.mul(0.8), alpha), param("threshold", 0.5, { min: 0, max: 1 }));
