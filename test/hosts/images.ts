import { render, uv, vec4 } from "isoshade";

export const SIZE = { width: 60, height: 40 };
export const BACKGROUND = "#3060a0";

/** Neither is the same flipped, and both are half transparent, so a wrong alpha convention shows. */
export const texturesAt = (size) => ({
  main: render(vec4(uv.y, 0.8, uv.x, uv.y.mul(0.5).add(0.4)), size),
  photo: render(vec4(1, uv, uv.x.mul(0.4).add(0.5)), { width: 5, height: 3 }),
});
