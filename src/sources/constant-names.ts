import { parse } from "acorn";
import { simple } from "acorn-walk";
import { DESCRIPTION } from "../dsl/validate/check.js";

// For the command line and the playground: gives each shape and expression the name of the first `const` to hold it.

/** The global function that renamed code calls. */
const HOOK = "isoshadeName";

interface Nameable {
  readonly node?: { readonly kind: string };
  readonly tree?: { readonly form: string };
  named(name: string): object;
}

const isNameable = (value: unknown): value is Nameable =>
  typeof value === "object" && value !== null && DESCRIPTION in value && !Object.isFrozen(value);

/** These have a name, or need none. */
const NAMED = ["label", "input", "param", "variable", "constant"];

/** The value keeps its identity, as the user's code may compare it. It only comes to hold a named graph. */
function takeName(value: unknown, name: string): unknown {
  if (!isNameable(value)) return value;
  const { node, tree } = value;
  const isNameless = tree ? tree.form !== "named" : node && !NAMED.includes(node.kind);
  return isNameless ? Object.assign(value, value.named(name)) : value;
}

/** The same JavaScript, line for line, in which each `const` names what it holds. Code that does not parse is left for the engine to report. */
export function withConstantNames(code: string): string {
  Object.assign(globalThis, { [HOOK]: takeName });
  const edits: [at: number, text: string][] = [];
  try {
    const tree = parse(code, {
      ecmaVersion: "latest",
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
    });
    simple(tree, {
      VariableDeclaration({ kind, declarations }) {
        for (const { id, init } of kind === "const" ? declarations : []) {
          // An exported one has become `const a = exports.a = ...`.
          const made = init?.type === "AssignmentExpression" ? init.right : init;
          if (id.type !== "Identifier" || (made?.type !== "CallExpression" && made?.type !== "ConditionalExpression"))
            continue;
          edits.push([made.start, `${HOOK}(`], [made.end, `, ${JSON.stringify(id.name)})`]);
        }
      },
    });
  } catch {
    return code;
  }
  edits.sort(([a], [b]) => a - b);
  return (
    edits.map(([at, text], place) => code.slice(edits[place - 1]?.[0] ?? 0, at) + text).join("") +
    code.slice(edits.at(-1)?.[0] ?? 0)
  );
}
