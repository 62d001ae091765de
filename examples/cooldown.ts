import { cycle, float, sdf } from "isoshade";
import { digits } from "isoshade/text";

const SECONDS = 5;

const left = float(1).sub(cycle(SECONDS));
const dial = sdf.path("M0-7A7 7 0 0 1 0 7A7 7 0 0 1 0-7Z", { viewBox: [-10, -10, 20, 20] });
const ticks = sdf.repeatAround(60, sdf.box([0.05, 0.012]).translate(0.86, 0));
const number = digits(left.mul(SECONDS), { decimals: 1, size: 0.56, variation: { wght: 600 } });

export default number
  .fill("#f4f7ff")
  .over(dial.trim(0, left).stroke("#ffb02e", 0.12))
  .over(sdf.circle(0.7).stroke("#2c3450", 0.12))
  .over(ticks.fill("#566088"))
  .over("#151928");
