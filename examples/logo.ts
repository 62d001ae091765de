import { cycle, linearGradient, position, sdf, vec4 } from "isoshade";

const phase = cycle(6).add(0.2).fract();

const fox = sdf.path(
  `M12 21.5 3 13.5C2.2 10 2.4 6.2 3.5 2.5L9 7.2Q12 6.2 15 7.2L20.5 2.5C21.6 6.2 21.8 10 21 13.5Z
   M6.5 12Q9 11.8 10 14.5Q7.3 14.6 6.5 12ZM17.5 12Q15 11.8 14 14.5Q16.7 14.6 17.5 12Z
   M10.6 17.5H13.4L12 19.2Z`,
  { viewBox: [0, 0, 24, 24], fillRule: "evenodd" },
);
const drawn = fox.trim(0, phase.smoothstep(0, 0.5));
const coat = linearGradient(position, [0, 0.8], [0, -0.8], ["#ff6a2b", "#ffc14d"]);
const filling = phase.smoothstep(0.3, 0.6).mul(phase.smoothstep(1, 0.9));

export default drawn
  .stroke("#2b1b2e", 0.04, { join: "miter" })
  .over(fox.fill(vec4(coat.rgb, filling)))
  .over("#fdf3e3");
