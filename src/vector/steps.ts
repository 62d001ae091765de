import { Lattice } from "./lattice.js";
import { gapToSegment, type Point, type Polyline } from "./points.js";

export type Step = readonly [from: Point, to: Point];

export const stepAt = ({ points }: Polyline, at: number): Step => [points[at], points[(at + 1) % points.length]];

/** Steps of lines, to be found again from any point within `reach` of them. */
export class Steps {
  private readonly squares = new Lattice<Step[]>();

  constructor(private readonly reach: number) {}

  add(step: Step): void {
    const [left, top] = [0, 1].map((axis) => this.square(Math.min(step[0][axis], step[1][axis]) - this.reach));
    const [right, bottom] = [0, 1].map((axis) => this.square(Math.max(step[0][axis], step[1][axis]) + this.reach));
    for (let y = top; y <= bottom; y++)
      for (let x = left; x <= right; x++) this.squares.get(x, y)?.push(step) ?? this.squares.set(x, y, [step]);
  }

  near(point: Point): Step[] {
    const steps = this.squares.get(this.square(point[0]), this.square(point[1])) ?? [];
    return steps.filter((step) => gapToSegment(point, ...step) <= this.reach);
  }

  private square(coordinate: number): number {
    return Math.floor(coordinate / Math.max(8 * this.reach, 1)) | 0;
  }
}
