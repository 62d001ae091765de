import type { BuiltinName } from "../ir/signatures.js";
import { COMMON } from "./common.js";
import { COMPOSITING } from "./compositing.js";
import type { Builtin } from "./define.js";
import { EXPONENTIALS } from "./exponential.js";
import { GEOMETRY } from "./geometry.js";
import { MATRICES } from "./matrices.js";
import { TRIGONOMETRY } from "./trigonometry.js";

export const BUILTINS: Readonly<Record<BuiltinName, Builtin>> = {
  ...COMMON,
  ...TRIGONOMETRY,
  ...EXPONENTIALS,
  ...GEOMETRY,
  ...MATRICES,
  ...COMPOSITING,
};
