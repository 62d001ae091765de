import { cached } from "../../collections.js";
import type { Node } from "../ir/node.js";
import type { Heading, InputName, Param, Routine } from "../ir/parts.js";
import { LIMITS } from "../validate/limits.js";
import { costOf, costOfUse, hasBody, linksOf, mainOf, TOO_DEEP } from "./cost.js";

/** What a program asks for from outside. */
export interface Needs {
  readonly params: ReadonlyMap<string, Param>;
  readonly textures: ReadonlySet<string>;
  readonly inputs: ReadonlySet<InputName>;
}

type Measure = "operations" | "iterations" | "work";

const UNITS: Readonly<Record<Measure, string>> = {
  operations: "operations",
  iterations: "loop iterations for each pixel",
  work: "steps for each pixel",
};

export const FEWER_COPIES =
  "Each mirror doubles a shape: use fewer, or fold the point in a loop() inside .warp(). For many like shapes, use sdf.unionOf()";

/** Follows the calls or loops that hold most of a cost, and says where they lead and what to do. */
function culprit(main: Routine<Node>, measure: Measure): string {
  const path: { node: Node<"call" | "loop">; uses: number }[] = [];
  for (let routine = main; ; routine = path[path.length - 1].node.data) {
    const whole = costOf(routine)[measure];
    const users = linksOf(routine).filter(hasBody);
    const groups = new Map<Routine<Node>, typeof users>();
    for (const node of users) cached(groups, node.data, () => []).push(node);
    const share = ([node, ...more]: typeof users): number =>
      (1 + more.length) * costOfUse(node, costOf(node.data))[measure];
    const most = [...groups.values()].find((group) => share(group) > whole / 3);
    if (!most) break;
    path.push({ node: most[0], uses: most.length });
  }
  if (measure !== "operations") {
    const turns = path.flatMap(({ node }) => (node.kind === "loop" && !node.data.isRefining ? node.data.count : []));
    const where = path.find(({ node }) => node.kind === "call")?.node.data as Heading | undefined;
    const loops =
      turns.length > 0 ? `Most are in loops of ${turns.join(" × ")} turns${where ? `, in ${where.name}` : ""}. ` : "";
    return `${loops}Lower the loop counts, or draw it in several passes`;
  }
  const repeats = path.filter(({ uses }) => uses > 1);
  if (repeats.length === 0) return "Put repeated steps in a loop(), and rows of data in sdf.unionOf()";
  const { name, role } = repeats[repeats.length - 1].node.data as Heading;
  const times = repeats.reduce((product, { uses }) => product * uses, 1);
  const cause = repeats.length > 1 ? ", as each level uses the one below more than once" : "";
  const fix = role === "function" ? "Put repeated steps in a loop()" : FEWER_COPIES;
  return `Most come from ${name}, which is used ${times} times${cause}. ${fix}`;
}

/** Lists a program's params and textures, and refuses it at once if it is past a limit. */
export function survey(roots: readonly Node[]): Needs {
  const params = new Map<string, Param>();
  const [textures, inputs] = [new Set<string>(), new Set<InputName>()];

  function declare(param: Param): void {
    const first = params.get(param.name) ?? param;
    if (`${first.type}${first.initial}` !== `${param.type}${param.initial}`) {
      throw new Error(
        `Two params are named ${JSON.stringify(param.name)}, with different defaults. Declare it once, or rename one.`,
      );
    }
    params.set(param.name, { ...param, ...first });
  }

  const searched = new Set<Routine<Node>>();
  function search(body: Routine<Node>): void {
    searched.add(body);
    for (const node of linksOf(body)) {
      if (hasBody(node) && !searched.has(node.data)) search(node.data);
      if (node.kind === "input") inputs.add(node.data);
      if (node.kind === "param") declare(node.data);
      if (node.kind === "texel" || node.kind === "textureSize") textures.add(node.data);
    }
  }

  const main = mainOf(roots);
  const cost = costOf(main);
  if (cost.nesting > LIMITS.nesting) throw new RangeError(TOO_DEEP);
  search(main);
  for (const measure of ["operations", "iterations", "work"] as const) {
    if (cost[measure] <= LIMITS[measure]) continue;
    const count = `${cost[measure]} of at most ${LIMITS[measure]} ${UNITS[measure]}`;
    throw new RangeError(`The picture has ${count}. ${culprit(main, measure)}.`);
  }
  if (textures.size > LIMITS.textures) {
    throw new RangeError(
      `The picture has ${textures.size} of at most ${LIMITS.textures} textures. Pack some into one sheet.`,
    );
  }
  return { params, textures, inputs };
}
