import { type AnyFn, DEFINITION } from "../dsl/expression/fn.js";
import { Body } from "../dsl/ir/body.js";
import { callNodes, type Node } from "../dsl/ir/node.js";
import type { InputName } from "../dsl/ir/parts.js";
import { type Needs, survey } from "../dsl/passes/survey.js";

const PER_PIXEL: readonly InputName[] = ["position", "uv", "fragCoord", "frontFacing"];

/** A call of each `fn` from outside, with a variable for each argument. */
export function callsOf(fns: readonly AnyFn[]): { readonly params: Node[]; readonly results: Node[] }[] {
  const body = new Body();
  return fns.map(({ [DEFINITION]: { declared, traced } }) => {
    const params = declared.map(({ type, name }) => body.variable(type, { name }));
    return { params, results: callNodes(traced().routine, params) };
  });
}

/** What some `fn`s read. Called from outside, they have no pixel. */
export function surveyFns(caller: string, fns: readonly AnyFn[]): Needs {
  const calls = callsOf(fns);
  for (const [at, { results }] of calls.entries()) {
    const { inputs } = survey(results);
    const input = PER_PIXEL.find((name) => inputs.has(name));
    if (!input) continue;
    throw new Error(
      `${caller}: fn ${fns[at][DEFINITION].name} reads ${input}, which only a picture has. Pass the point as an argument, as in shape.distance(p).`,
    );
  }
  return survey(calls.flatMap(({ results }) => results));
}
