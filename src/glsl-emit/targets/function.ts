import { ES_100, ES_300 } from "../dialects.js";
import { block } from "../lines.js";
import type { Declarations } from "../shader-writer.js";
import {
  declareUniforms,
  type FnTarget,
  HIGH_PRECISION,
  HIGH_PRECISION_IF_ES,
  leadUp,
  paragraphs,
  type Target,
} from "./target.js";

/** Only functions, all of whose global names start with the prefix. The entry is the prefix itself. */
export const functionTarget = (prefix: string, version: 100 | 300): Target & FnTarget => ({
  dialect: version === 100 ? ES_100 : ES_300,
  point: "fragCoord",
  inputs: { fragCoord: "fragCoord", resolution: "resolution", time: "time", mouse: "mouse" },
  taken: [prefix, "fragCoord", "resolution", "time", "mouse"],
  prefix: `${prefix}_`,
  alpha: "straight",
  promisesBytes: true,
  returnsFloats: true,
  extension: "glsl",
  writeFns: (declarations) => functionsText(version, declarations),
  write(parts) {
    const body = [...leadUp(parts, "return vec4(0.0)"), `return ${parts.colour};`];
    const mouse = parts.inputs.has("mouse") ? ", vec2 mouse" : "";
    return functionsText(
      version,
      parts,
      block(`vec4 ${prefix}(vec2 fragCoord, vec2 resolution, float time${mouse})`, body),
    );
  },
});

/** Functions as text for the middle of someone else's shader. */
const functionsText = (version: 100 | 300, { uniforms, definitions }: Declarations, ...more: string[]): string =>
  paragraphs(
    version === 100 ? HIGH_PRECISION_IF_ES : HIGH_PRECISION,
    declareUniforms(uniforms),
    ...definitions,
    ...more,
  );
