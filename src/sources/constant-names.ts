import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { HOOK } from "./naming-hook.js";

// For the command line and the playground: gives each shape and expression the name of the `const` that holds it.

/** The same JavaScript, line for line, in which each `const` names what it holds. Code that does not parse is left for the engine to report. */
export function withConstantNames(code: string): string {
  const edits: [at: number, text: string][] = [];
  try {
    const tree = parse(code, {
      ecmaVersion: "latest",
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
    });
    ancestor(tree, {
      VariableDeclaration({ kind, declarations }, _, outer) {
        const depth = outer.filter(({ type }) => type.includes("Function")).length;
        for (const { id, init } of kind === "const" ? declarations : []) {
          // An exported one has become `const a = exports.a = ...`.
          const made = init?.type === "AssignmentExpression" ? init.right : init;
          if (id.type !== "Identifier" || (made?.type !== "CallExpression" && made?.type !== "ConditionalExpression"))
            continue;
          edits.push([made.start, `${HOOK}(`], [made.end, `, ${JSON.stringify(id.name)}, ${depth})`]);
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
