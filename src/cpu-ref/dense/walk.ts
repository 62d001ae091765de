import type { Code } from "../wasm/binary.js";

/** The parameters of a function that shades a tile. The second comes in as the first row's number. */
export const [COLUMN_POINTER, ROW_POINTER, TILE_POINTER] = [0, 1, 2];
const [COLUMNS_END, ROW_END, ROWS, OUT, PITCH] = [3, 4, 5, 6, 7];

/** The bytes in a record of four columns, in one of four rows, and in four pixels of output. */
type Strides = Readonly<Record<"column" | "row" | "out", number>>;

/**
 * Writes the loops over a tile: down one strip of four columns and up the next. Each step moves the least that it can,
 * so a memo's keys change least often. `shade` writes four pixels to the address in the local `cursor`.
 */
export function walkTile(code: Code, strides: Strides, shade: (cursor: number) => void): void {
  const [row, way, done, count] = [code.intLocal(), code.intLocal(), code.intLocal(), code.intLocal()];
  code.get(ROW_END).get(ROW_POINTER).scalar("tee", row).scalar("sub").set(count).int(1).set(way);
  const move = (): Code => code.get(row).get(way).scalar("add").set(row).get(OUT).get(PITCH).scalar("add").set(OUT);
  code.repeatWhile(COLUMN_POINTER, COLUMNS_END, () => {
    code.int(0).set(done);
    code.repeatWhile(done, count, () => {
      code.get(row).int(2).scalar("shr").int(strides.row).scalar("mul").get(ROWS).scalar("add");
      code.get(row).int(3).scalar("and").int(2).scalar("shl").scalar("add").set(ROW_POINTER);
      shade(OUT);
      move().advance(done, 1);
    });
    for (const local of [way, PITCH]) code.int(0).get(local).scalar("sub").set(local);
    move().advance(COLUMN_POINTER, strides.column).advance(OUT, strides.out);
  });
}
