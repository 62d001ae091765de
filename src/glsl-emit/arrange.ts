import type { Program } from "../dsl/ir/lowered.js";
import type { Node } from "../dsl/ir/node.js";
import type { PackingOf } from "../dsl/ir/packing.js";
import { fitsDriver } from "../dsl/passes/cost.js";
import { findExactParts } from "../dsl/passes/exact-parts.js";
import { lower, type Precision } from "../dsl/passes/lower.js";
import { roll } from "../dsl/passes/roll.js";
import { specialise } from "../dsl/passes/specialise.js";
import type { Needs } from "../dsl/passes/survey.js";
import { type Surroundings, tidy } from "../dsl/passes/tidy.js";
import { LIMITS } from "../dsl/validate/limits.js";
import type { Host } from "./host.js";
import { countRows, type RowReader, tablesOf } from "./tables.js";

/** How a program is to be written. */
export interface Settings {
  readonly precision: Precision;
  /** Values for the params in place of their defaults. */
  readonly params?: (needs: Needs) => ReadonlyMap<string, readonly number[]>;
  /** Only a renderer knows the formats of its textures. An export reads bytes. */
  readonly packingOf?: PackingOf;
  /** Params are constants rather than uniforms. */
  readonly areConstants?: boolean;
  /** Reads rows of data from somewhere other than the shader's own text. Such a shader is only run, never read. */
  readonly readRow?: RowReader;
  /** Rewrites the program once more, in ways that suit a driver and not a reader. */
  readonly tune?: (program: Program) => Program;
  /** Its caller hands a data texture over, so tables that are too long for the text can go in one. */
  readonly allowsData?: boolean;
}

/** Each is tried in turn. The least that a stride can add is twice the root of the iterations, which is under 535. */
const STRIDES = [1, 2, 3, 4, 5, 7, 9, 12, 16, 22, 30, 42];

/**
 * The sample budget is the CPU's too, so it leaves no room for the turns of rolled loops. Where they would take a
 * pixel past the driver's limit, each turn does several steps.
 */
function rolledWithinLimit(program: Program): Program {
  for (const stride of STRIDES) {
    const rolled = roll(program, stride);
    if (rolled === program || fitsDriver(rolled)) return rolled;
  }
  return program;
}

/** Lowers a graph for a host, and arranges it to be read. `params` are the arguments of functions that are exported. */
export function arrange(
  sources: readonly Node[],
  host: Host,
  settings: Settings,
  isLocalTexture: (name: string) => boolean,
  params?: readonly Node[],
): Program {
  const { precision, packingOf, readRow } = settings;
  const { point, isSided, inputs, dialect } = host;
  const exactParts = dialect.hasIntegers && precision === "native" ? findExactParts(sources) : undefined;
  const hasCoarseClock = "time" in inputs;
  const lowered = lower(sources, precision, { point, isSided, hasCoarseClock, exactParts, params, packingOf });

  const isGlobal: Surroundings["isGlobal"] = (leaf) => {
    if (leaf.kind !== "input") return leaf.kind === "param" || !isLocalTexture(leaf.data);
    // A sprite has a mouse and a resolution of its own, so a function that read those could not be shared.
    const isShared = params !== undefined || leaf.data === "time" || leaf.data === "timeRest";
    return isShared && (!(leaf.data in inputs) || Boolean(host.hasGlobalTime));
  };
  const tidied = tidy(lowered, { isGlobal, exportsCalls: params !== undefined });

  // GLSL ES 1.00 fills a table with a statement for each row, which is no shorter.
  const rolled = dialect.hasIntegers ? rolledWithinLimit(tidied) : tidied;
  const fitsText = (candidate: Program): boolean => countRows(tablesOf(candidate)) <= LIMITS.exportedRows;
  const program = rolled === tidied || readRow || fitsText(rolled) || !fitsText(tidied) ? rolled : tidied;
  const special = precision === "exact" ? specialise(program, readRow !== undefined) : program;
  return settings.tune?.(special) ?? special;
}
