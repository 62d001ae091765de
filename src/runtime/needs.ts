import { type AnyFn, DEFINITION } from "../dsl/expression/fn.js";
import type { PictureLike } from "../dsl/expression/likes.js";
import { Body } from "../dsl/ir/body.js";
import { callNodes, type Node } from "../dsl/ir/node.js";
import type { InputName, Param } from "../dsl/ir/parts.js";
import { periodOf } from "../dsl/passes/period.js";
import { type Needs, survey } from "../dsl/passes/survey.js";
import { toPicture } from "../dsl/picture/discard.js";

/** What a picture reads from outside. */
export interface PictureNeeds {
  /** Each param's name, type, default (as `initial`) and hints. */
  readonly params: readonly Param[];
  readonly textures: readonly string[];
  /** Whether it reads the time. */
  readonly isAnimated: boolean;
  /** The seconds after which it repeats, if it reads the time only through `cycle`, and its cycles line up. */
  readonly period?: number;
  readonly readsMouse: boolean;
}

/** Lists what a picture reads, as for making controls. It throws if the picture is past a limit. */
export function needsOf(picture: PictureLike): PictureNeeds {
  const { node } = toPicture("needsOf: the picture", picture).flattened;
  const { params, textures, inputs } = survey([node]);
  return {
    params: [...params.values()],
    textures: [...textures],
    isAnimated: inputs.has("time"),
    period: inputs.has("time") ? periodOf(node) : undefined,
    readsMouse: inputs.has("mouse"),
  };
}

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
