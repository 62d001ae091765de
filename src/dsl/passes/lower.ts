import { cached } from "../../collections.js";
import { BUILTINS } from "../builtins/index.js";
import { wrap } from "../expression/expr.js";
import { type Bounds, type Loop, type Node, type NodeType, type Routine, storedType } from "../ir/node.js";
import { captures, ESCAPED } from "../ir/routine.js";
import { bind, fold, postOrder } from "../ir/walk.js";
import { ANY, boundsOfNode, FINITE, inputBounds, span, TEXTURE_BOUNDS } from "../semantics/bounds.js";
import { Builder } from "./builder.js";
import { derivedInput, type Given } from "./coordinates.js";
import { liveState } from "./liveness.js";

/** `"exact"` gives the same bytes everywhere. `"native"` gives the lean GLSL that a person would write. */
export type Precision = "exact" | "native";

/** A graph with only primitives left, each value made once, and a mat2 held as a vec4. */
export interface Lowered {
  readonly roots: readonly Node[];
  /** What the author called some of the values. */
  readonly labels: ReadonlyMap<Node, string>;
  /** In native precision, the nodes that come from the exact parts. */
  readonly exactNodes: ReadonlySet<Node>;
}

const unknown = (type: NodeType): Bounds => (type === "bool" ? [0, 1] : ANY);
const isConstant = (node: Node): boolean => node.kind === "constant";

function nameOf({ kind, args, data }: Node): string {
  if (kind === "painted" || kind === "bitForBit") return nameOf(args[0]);
  if (kind === "variable" || kind === "input" || kind === "label") return data;
  return kind === "param" ? data.name : "value";
}

/** Expands the built-ins of a graph, and folds and shares what it can. Its `exactParts` are exact in either precision. */
export function lower(
  roots: readonly Node[],
  precision: Precision,
  given: Given = { point: "pixel" },
  exactParts: ReadonlySet<Node> = new Set(),
): Lowered {
  const build = new Builder();
  const labels = new Map<Node, string>();
  const exactNodes = new Set<Node>();
  const routines = { exact: new Map<Routine, Routine>(), native: new Map<Routine, Routine>() };
  const routinesByBody = new Map<string, Routine>();
  const expansions = new Map<string, Node>();
  let depth = 1;
  let current = precision;

  function label(node: Node, name: string): Node {
    if (!isConstant(node) && node.kind !== "variable" && !labels.has(node)) labels.set(node, name);
    return node;
  }

  /** Variables are told apart by where they are declared, so that equal bodies come out as equal nodes. */
  function variable(original: Node, at: number, bounds = unknown(original.type)): Node {
    const hint = nameOf(original);
    return build.intern(
      "variable",
      storedType(original.type),
      [],
      hint,
      `${depth} ${at} ${bounds} ${hint}`,
      bounds,
      depth,
    );
  }

  function atDepth<R>(inner: number, body: () => R): R {
    const outer = depth;
    depth = inner;
    const result = body();
    depth = outer;
    return result;
  }

  function lowerFunction({ name, params, results }: Routine): Routine {
    const variables = params.map((param, at) => variable(param, at));
    const lowered = { name, params: variables, results: lowerBody(results, bind(params, variables)) };
    return cached(
      routinesByBody,
      `${[...variables, ...lowered.results].map((node) => build.id(node))} ${name}`,
      () => lowered,
    );
  }

  function lowerCall(routine: Routine, args: readonly Node[]): Node {
    if (args.every(isConstant)) {
      const key = `${build.id(routine)} ${args.map((arg) => build.id(arg))}`;
      return cached(expansions, key, () => lowerBody(routine.results, bind(routine.params, args))[0]);
    }
    const lowered = cached(routines[current], routine, () => atDepth(2, () => lowerFunction(routine)));
    const [result] = lowered.results;
    return isConstant(result)
      ? result
      : build.intern("call", result.type, args, lowered, build.id(lowered), boundsOfNode(result));
  }

  /** Gives the final state, with holes for the parts that nothing needs. */
  function lowerLoop(loop: Loop, args: readonly Node[], wanted: readonly number[]): Node[] {
    const live = liveState(loop, wanted);
    const known = bind(loop.params, args);
    const next = (): Node[] =>
      lowerBody(
        live.map((at) => loop.results[at]),
        known,
      );
    let finals = live.map((at) => args[at]);
    if (loop.count === 1) {
      known.set(loop.index, build.constant("float", [0]));
      for (const { variable, values } of loop.columns) known.set(variable, build.constant("float", values));
      finals = next();
    } else if (loop.count > 1) {
      finals = atDepth(depth + 1, () => {
        const index = variable(loop.index, -1, [0, loop.count - 1]);
        const state = live.map((at, slot) => variable(loop.params[at], slot));
        known.set(loop.index, index);
        for (const [slot, at] of live.entries()) known.set(loop.params[at], state[slot]);
        const offered = loop.columns.map(({ variable: original, values }, at) => {
          known.set(original, variable(original, -2 - at, span(values)));
          return { variable: known.get(original) as Node, values };
        });
        const results = next();
        const reached = new Set(postOrder(results, (each) => each.depth < depth));
        const columns = offered.filter((column) => reached.has(column.variable));
        const captured = captures(results, [index, ...state, ...columns.map((column) => column.variable)], depth);
        const body = { ...loop, index, columns, params: [...state, ...captured], results };
        const key = [
          loop.count,
          ...[...state, ...results, ...columns.map((column) => column.values)].map((part) => build.id(part)),
        ];
        const node = build.intern("loop", "float", [...finals, ...captured], body, key, ANY);
        return results.map((result, slot) =>
          build.intern("result", result.type, [node], slot, slot, boundsOfNode(result)),
        );
      });
    }
    const state: Node[] = [];
    for (const [slot, at] of live.entries()) state[at] = finals[slot];
    return state;
  }

  function lowerNode(node: Node, args: Node[]): Node {
    const type = storedType(node.type);
    switch (node.kind) {
      case "constant":
        return build.constant(type, node.data);
      case "input": {
        const derived = derivedInput(node.data, given);
        if (derived) return label(expand(derived.node), node.data);
        return build.intern("input", type, [], node.data, node.data, inputBounds(node.data), 1);
      }
      case "param":
        return build.intern("param", type, [], node.data, node.data.name, type === "bool" ? [0, 1] : FINITE, 1);
      case "texel":
      case "textureSize":
        return build.intern(node.kind, type, args, node.data, node.data, TEXTURE_BOUNDS[node.kind], 1);
      case "label":
        return label(args[0], node.data);
      case "painted":
      case "bitForBit":
      case "framed":
        return args[0];
      case "construct":
        return build.construct(args);
      case "swizzle":
        return build.swizzle(args[0], node.data);
      case "primitive":
        return build.primitive(node.data, type, args);
      case "builtin": {
        // Constants fold through the exact body, since a driver folds an undefined call to anything.
        const { exact, native } = BUILTINS[node.data];
        const operands = args.map((arg) => wrap(arg));
        const lean = current === "native" && !args.every(isConstant) ? native?.(...operands) : undefined;
        return expand((lean ?? exact(...operands)).node);
      }
      case "native":
        return build.intern("native", type, args, node.data, node.data.name, node.data.bounds);
      case "call":
        return lowerCall(node.data, args);
      default:
        throw new Error(ESCAPED);
    }
  }

  /** Lowers a node in its own precision. All that an exact built-in or input expands to is exact, but not all of a call. */
  function lowerPart(node: Node, args: Node[]): Node {
    const outer = current;
    if (exactParts.has(node) && node.kind !== "call") current = "exact";
    const lowered = lowerNode(node, args);
    if (current !== precision) for (const each of [lowered, ...lowered.args.filter(isConstant)]) exactNodes.add(each);
    current = outer;
    return lowered;
  }

  /** Lowers a built-in's body, which has no loops and whose leaves are lowered already. */
  function expand(root: Node): Node {
    const visit = (node: Node, args: Node[]): Node => (node.bounds ? node : lowerPart(node, args));
    return fold([root], visit, new Map(), (node) => (node.bounds ? [] : node.args))[0];
  }

  function lowerBody(results: readonly Node[], known: Map<Node, Node>): Node[] {
    const wanted = new Map<Node, number[]>();
    for (const node of postOrder(results, (each) => known.has(each))) {
      if (node.kind === "result" && !known.has(node)) cached(wanted, node.args[0], () => []).push(node.data);
    }
    const finals = new Map<Node, Node[]>();
    function visit(node: Node, args: Node[]): Node {
      if (node.kind === "result") return (finals.get(node.args[0]) as Node[])[node.data];
      if (node.kind !== "loop") return lowerPart(node, args);
      finals.set(node, lowerLoop(node.data, args, wanted.get(node) ?? []));
      return node;
    }
    return fold(results, visit, known);
  }

  return { roots: lowerBody(roots, new Map()), labels, exactNodes };
}
