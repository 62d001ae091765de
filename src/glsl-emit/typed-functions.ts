import { type AnyFn, DEFINITION } from "../dsl/expression/fn.js";
import type { Lowered } from "../dsl/ir/lowered.js";
import type { Subroutine } from "../dsl/ir/parts.js";
import { reject } from "../dsl/validate/check.js";
import { callsOf, surveyFns } from "../runtime/fn-calls.js";
import type { Settings } from "./arrange.js";
import { Names, type Naming } from "./names.js";
import { type Declarations, ShaderWriter } from "./shader-writer.js";
import type { FnTarget } from "./targets/target.js";

/** The function that a call's results come from, if they are all that `roots` are and it takes just `params`. */
function calledAsItIs(roots: readonly Lowered[], params: readonly Lowered[]): Subroutine<Lowered> | undefined {
  const [call] = roots[0].args;
  if (call?.kind !== "call" || call.data.results.length !== roots.length || call.args.length !== params.length)
    return undefined;
  const isWhole = roots.every((root, at) => root.kind === "result" && root.args[0] === call && root.data === at);
  return isWhole && call.data.role === "function" && call.args.every((arg, at) => arg === params[at])
    ? call.data
    : undefined;
}

/** The names of some `fn`s, which must be usable as they are. */
export function entryNames(caller: string, fns: readonly AnyFn[], { keywords }: Naming): string[] {
  const names = new Names({ keywords });
  return fns.map(({ [DEFINITION]: { name } }) =>
    names.claim(name) === name
      ? name
      : reject(
          `${caller}: the name of a fn`,
          `one that ${keywords ? "WGSL" : "GLSL"} allows and does not use, and unlike the others`,
          name,
        ),
  );
}

/** Writes some `fn`s under their own names, or the host's, with whatever they need. */
export function writeFns(caller: string, fns: readonly AnyFn[], host: FnTarget, settings: Settings): Declarations {
  const [names, calls] = [entryNames(caller, fns, host), callsOf(fns)];
  const [sources, variables] = [calls.flatMap(({ results }) => results), calls.flatMap(({ params }) => params)];
  const writer = new ShaderWriter(
    sources,
    surveyFns(caller, fns),
    { ...host, inputs: {}, taken: host.block ? [...names, ...(host.taken ?? [])] : names },
    settings,
    variables,
  );
  const [roots, params] = [[...writer.program.roots], [...writer.program.params]];
  const entries = new Map<Subroutine<Lowered>, string>();
  const wrappers = calls.flatMap((call, at) => {
    const own = { params: params.splice(0, call.params.length), results: roots.splice(0, call.results.length) };
    const routine = calledAsItIs(own.results, own.params);
    const name = host.entry ?? names[at];
    if (!routine || entries.has(routine))
      return { ...own, name, outputs: fns[at][DEFINITION].traced().routine.outputs };
    entries.set(routine, name);
    return [];
  });
  writer.writeFunctions(entries);
  for (const wrapper of wrappers) writer.writeFunction(wrapper, wrapper.name, true);
  return writer.declarations();
}
