import { cached } from "../../collections.js";
import type { InputName, Node, Param, Routine } from "../ir/node.js";
import { TOO_DEEP } from "../ir/routine.js";
import { postOrder } from "../ir/walk.js";
import { LIMITS } from "../validate/limits.js";

/** What a program asks for from outside. */
export interface Needs {
  readonly params: ReadonlyMap<string, Param>;
  readonly textures: ReadonlySet<string>;
  readonly inputs: ReadonlySet<InputName>;
}

interface Cost {
  operations: number;
  iterations: number;
  work: number;
}

const ADVICE: Readonly<Record<keyof Cost, string>> = {
  operations: "operations. Put repeated steps in a loop(), and rows of data in sdf.unionOf()",
  iterations: "loop iterations for each pixel. Lower the loop counts, or draw it in several passes",
  work: "steps for each pixel. Lower the loop counts, or draw it in several passes",
};

/** Lists a program's params and textures, and refuses it at once if it is past a limit. */
export function survey(roots: readonly Node[]): Needs {
  const params = new Map<string, Param>();
  const [textures, inputs] = [new Set<string>(), new Set<InputName>()];
  const costs = new Map<Routine, Cost>();

  function declare(param: Param): void {
    const first = params.get(param.name) ?? param;
    if (`${first.type}${first.initial}` !== `${param.type}${param.initial}`) {
      throw new Error(
        `Two params are named ${JSON.stringify(param.name)}, with different defaults. Declare it once, or rename one.`,
      );
    }
    params.set(param.name, { ...param, ...first });
  }

  function measure(results: readonly Node[], bound: ReadonlySet<Node>, nesting: number): Cost {
    if (nesting > LIMITS.nesting) throw new RangeError(TOO_DEEP);
    const total: Cost = { operations: 0, iterations: 0, work: 0 };
    for (const node of postOrder(results, (each) => bound.has(each))) {
      if (bound.has(node) || node.kind === "constant") continue;
      total.operations++;
      total.work++;
      if (node.kind === "input") inputs.add(node.data);
      if (node.kind === "param") declare(node.data);
      if (node.kind === "texel" || node.kind === "textureSize") textures.add(node.data);
      if (node.kind !== "call" && node.kind !== "loop") continue;
      const body = cached(costs, node.data, () => measure(node.data.results, new Set(node.data.params), nesting + 1));
      const turns = node.kind === "loop" ? node.data.count : 1;
      total.operations += body.operations;
      total.work += body.work * turns;
      // A driver also counts the pass that leaves a loop, in which it runs the inner loops once more.
      total.iterations += node.kind === "loop" ? (turns + 1) * (body.iterations + 1) : body.iterations;
    }
    return total;
  }

  const cost = measure(roots, new Set(), 0);
  for (const key of ["operations", "iterations", "work"] as const) {
    if (cost[key] > LIMITS[key])
      throw new RangeError(`The picture has ${cost[key]} of at most ${LIMITS[key]} ${ADVICE[key]}.`);
  }
  if (textures.size > LIMITS.textures) {
    throw new RangeError(
      `The picture has ${textures.size} of at most ${LIMITS.textures} textures. Pack some into one sheet.`,
    );
  }
  return { params, textures, inputs };
}
