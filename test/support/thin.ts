import { sdf } from "isoshade";

/** Boxes on a grid that touch, flush cuts in them, and bars, rings and gaps that are thinner than a pixel. */
export function thinAndTouching(random, pixel) {
  const whole = (count) => Math.floor(random() * count);
  const thin = () => pixel * (0.1 + random());
  const tile = () => sdf.box([0.25 * (1 + whole(3)), 0.25]).translate(0.125 * (whole(8) - 4), 0.25 * (whole(5) - 2));
  const placed = (shape) => shape.rotate(random() * 3).translate(random() - 0.5, random() - 0.5);
  const sliver = () => placed(random() < 0.5 ? sdf.box([thin(), 1.5]) : sdf.ring(0.1 + random() / 2, thin()));
  const steps = [
    (shape) => shape.union(tile()),
    (shape) => shape.union(sliver()),
    (shape) => shape.subtract(tile()),
    (shape) => shape.subtract(sliver()),
    (shape) => shape.xor(tile()),
  ];
  let shape = tile().union(tile()).union(sliver());
  for (let count = whole(6); count >= 0; count--) shape = steps[whole(5)](shape);
  return shape.union(sliver()).rotate(whole(3) * random());
}
