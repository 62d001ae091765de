/** Values at some points with whole coordinates. Small whole keys hash much faster than one large one would. */
export class Lattice<V> {
  size = 0;
  private readonly rows = new Map<number, Map<number, V>>();

  get(x: number, y: number): V | undefined {
    return this.rows.get(y)?.get(x);
  }

  /** Gives whether the point is new. */
  set(x: number, y: number, value: V): boolean {
    let row = this.rows.get(y);
    if (!row) {
      row = new Map();
      this.rows.set(y, row);
    }
    const before = row.size;
    this.size += row.set(x, value).size - before;
    return row.size > before;
  }
}
