import { fractHash, hash, select, sinHash, tileIndex, uv } from "isoshade";

// From left to right: hash, sinHash and fractHash, of the same cells.
const cell = tileIndex(uv, 96);
const panel = tileIndex(uv.x, 3);

export default select(panel.equal(0), hash(cell), select(panel.equal(1), sinHash(cell), fractHash(cell.div(96))));
