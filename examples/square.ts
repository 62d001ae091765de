import { position, rect } from "isoshade";

// `position` has square pixels, so this stays a square on a canvas of any shape.
export default rect(position, -0.5, -0.5, 0.5, 0.5).fill("#ff6b5e").over("#1d2433");
