import { define, type Handle, type State } from "../language/index.js";

/** Runs `body` on some values, as a function with this name and comment in an export. It may use any other value too. */
export function inFunction<Args extends State, Result>(
  name: string,
  comment: string,
  args: Args,
  body: (args: Args) => Result,
): Result {
  const declared = Object.entries(args).map(([each, { type }]) => ({ name: each, type }));
  const routine = define<Handle[], Result>({ name, comment, role: "function" }, declared, (...values: Handle[]) =>
    body(Object.fromEntries(declared.map((each, at) => [each.name, values[at]])) as Args),
  );
  return routine(...Object.values(args));
}
