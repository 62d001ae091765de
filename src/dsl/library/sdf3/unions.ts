import type { Float, FloatLike, NoMore, Vec3 } from "../../language/index.js";
import { customIn } from "../sdf/custom.js";
import type { JoinOptions } from "../sdf/joins.js";
import { type Row, unionIn, unionOfIn } from "../sdf/unions.js";
import { type Solid, SPACE } from "./solid.js";

/** A solid from your own field, negative inside. It need not be a true distance: `raymarch` measures its slope. */
export const custom = (field: (p: Vec3) => FloatLike, ...extra: NoMore): Solid => customIn(SPACE, field, extra);

/** What is in any of some solids. For many alike, `unionOf` is quicker to build. */
export const union = (solids: readonly Solid[], join?: JoinOptions): Solid => unionIn(SPACE, solids, join);

/** The union of one solid for each row of numbers, as a single loop. The callback runs once, and gets the row as floats, with the row's number. */
export const unionOf = (
  rows: readonly ArrayLike<number>[],
  solidOf: (row: Row, index: Float) => Solid,
  join?: JoinOptions,
): Solid => unionOfIn(SPACE, rows, solidOf, join);
