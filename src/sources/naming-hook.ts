import { DESCRIPTION } from "../dsl/validate/check.js";

/** The global function that code calls once `withConstantNames` has rewritten it. */
export const HOOK = "isoshadeName";

interface Nameable {
  readonly node?: { readonly kind: string };
  readonly tree?: { readonly form: string };
  named(name: string): object;
}

const isNameable = (value: unknown): value is Nameable =>
  typeof value === "object" && value !== null && DESCRIPTION in value && !Object.isFrozen(value);

/** These have a name, or need none. */
const NAMED = ["label", "input", "param", "variable", "constant"];

const isNameless = ({ node, tree }: Nameable): boolean =>
  tree ? tree.form !== "named" : node !== undefined && !NAMED.includes(node.kind);

/**
 * Lets rewritten code name its values. A name from inside a function gives way to one from further out, as a helper
 * calls all its results the same. A value keeps its identity, since the user's code may compare it.
 */
export function installNamingHook(): void {
  const given = new WeakMap<Nameable, { readonly depth: number; readonly nameless: object }>();
  function takeName(value: unknown, name: string, depth: number): unknown {
    if (!isNameable(value)) return value;
    const earlier = given.get(value);
    if (earlier ? earlier.depth <= depth : !isNameless(value)) return value;
    const nameless = earlier?.nameless ?? { ...value };
    given.set(value, { depth, nameless });
    return Object.assign(value, Object.assign(value, nameless).named(name));
  }
  Object.assign(globalThis, { [HOOK]: takeName });
}
