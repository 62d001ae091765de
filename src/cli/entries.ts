import { createRequire } from "node:module";
import * as isoshade from "../index.js";
import * as isoshadeNode from "../node/index.js";

const load = createRequire(import.meta.url);

/** What a user's file can import with nothing installed beside it. The large entries are loaded only if it does. */
export const ENTRIES = {
  isoshade,
  "isoshade/node": isoshadeNode,
  get "isoshade/svg"(): unknown {
    return load("../svg/index.js");
  },
  get "isoshade/text"(): unknown {
    return load("../text/index.js");
  },
};
