import { position, radians, rect, rotate2d } from "isoshade";

const square = rect(rotate2d(position, radians(30)), -0.5, -0.5, 0.5, 0.5);

export default square.fill("#5ec8ff").over("#1d2433");
