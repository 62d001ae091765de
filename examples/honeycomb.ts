import { noise, palette, sdf, time, vec3 } from "isoshade";

const heat = ({ centre }: sdf.PlacedCell) => noise.simplex(vec3(centre.mul(0.8), time.mul(0.2)));
const cells = sdf.repeatHexagons(0.2, (cell) => sdf.hexagon(heat(cell).mul(0.11)).offset(0.015), { reach: 1 });

export default cells.fill(palette(heat(cells.cellAt()), ["#5b2a0c", "#d97a06", "#ffc933", "#fff6c9"])).over("#1c1008");
