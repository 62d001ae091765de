import { circle, tile, tileIndex, uv, vec3 } from "isoshade";

const discs = circle(tile(uv, 5), [0.5, 0.5], 0.45, 0.02);
const colour = vec3(tileIndex(uv, 5).mul(0.2).add(0.2), 0.9);

export default discs.fill(colour).over("#1d2433");
