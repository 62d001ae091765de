import { angle, position, remap } from "isoshade";

export default remap(angle(position), [-Math.PI, Math.PI]);
