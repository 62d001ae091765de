/**
 * Finds the nearest of some points to each pixel of a row, in linear time. The squared distance to a point is a parabola
 * along the row, and this keeps their lower envelope, as in Felzenszwalb and Huttenlocher's distance transform.
 */
export class Envelope {
  /** For each parabola that is lowest somewhere: its column, its value at 0, and where it becomes the lowest. */
  private readonly columns: Int32Array;
  private readonly offsets: Float64Array;
  private readonly starts: Float64Array;
  private readonly result: Int32Array;
  private count = 0;

  constructor(width: number) {
    [this.columns, this.result] = [new Int32Array(width), new Int32Array(width)];
    [this.offsets, this.starts] = [new Float64Array(width), new Float64Array(width)];
  }

  /** Adds a point that is `distance` from the row, in a column to the right of all before. */
  add(column: number, distance: number): void {
    const { columns, offsets, starts } = this;
    const offset = column * column + distance * distance;
    let count = this.count;
    let start = -Infinity;
    // The first parabola starts at minus infinity, so it always stays.
    for (; count > 0; count--) {
      start = (offset - offsets[count - 1]) / (2 * (column - columns[count - 1]));
      if (start > starts[count - 1]) break;
    }
    columns[count] = column;
    offsets[count] = offset;
    starts[count] = start;
    this.count = count + 1;
  }

  /** For each pixel, the column of its nearest point. The points are then forgotten. */
  lowest(): Int32Array {
    const { columns, starts, result, count } = this;
    for (let x = 0, at = 0; x < result.length; x++) {
      while (at + 1 < count && starts[at + 1] < x) at++;
      result[x] = columns[at];
    }
    this.count = 0;
    return result;
  }
}
