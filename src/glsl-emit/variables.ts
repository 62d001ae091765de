import { cached } from "../collections.js";
import type { Names } from "./names.js";
import { type Language, printerFor } from "./printer.js";
import { type Code, codesOf, forEachPart, type Local, local, type Procedure, type Statement } from "./syntax.js";

/** Statements with their variables named. */
export interface Settled {
  readonly statements: readonly Statement[];
  readonly names: ReadonlyMap<Local, string>;
}

/** The last statement of a block that mentions each variable. What is read `afterwards` lasts to its end. */
function lastMentions(statements: readonly Statement[], afterwards: readonly Code[]): Map<Local, number> {
  const last = new Map<Local, number>();
  for (const [at, codes] of [...statements.map(codesOf), afterwards].entries())
    forEachPart(codes, (part) => part.kind === "local" && last.set(part.local, at));
  return last;
}

/**
 * Names the variables of one function. Where an earlier one of the same name and type is finished with, that is used
 * again, as in `nearest = min(nearest, next)`. That goes for `params` too, but not for the parameters that are `kept`.
 */
export function settleVariables(
  params: readonly Local[],
  kept: readonly Local[],
  body: readonly Statement[],
  afterwards: readonly Code[],
  globals: Names,
): Settled {
  const read = new Set<string>();
  forEachPart([...body.flatMap(codesOf), ...afterwards], (part) => part.kind === "global" && read.add(part.name));
  const outermost = globals.inner(read);
  const names = new Map<Local, string>();
  const claim = (variable: Local, scope: Names): unknown => names.set(variable, scope.claimAny(variable.wishes));

  function settle(
    statements: readonly Statement[],
    given: readonly Local[],
    later: readonly Code[],
    scope: Names,
  ): Statement[] {
    const last = lastMentions(statements, later);
    const keyOf = ({ type, wishes, length }: Local): string => `${type} ${length} ${wishes[0]}`;
    /** The variables that are finished with, and those that will be at each statement. */
    const [spare, ending] = [new Map<string, Local[]>(), new Map<number, Local[]>()];
    const expire = (variable: Local, from: number): unknown =>
      cached(ending, Math.max(last.get(variable) ?? 0, from), () => []).push(variable);
    for (const variable of given) expire(variable, 0);
    return statements.flatMap((statement, at): Statement | [] => {
      for (const variable of ending.get(at) ?? []) cached(spare, keyOf(variable), () => []).push(variable);
      if (statement.kind === "for") {
        claim(statement.counter, scope);
        return { ...statement, body: settle(statement.body, [], [], scope.inner(read)) };
      }
      if (statement.kind !== "declare") return statement;
      const { local: variable, value } = statement;
      const reused = value && spare.get(keyOf(variable))?.pop();
      expire(variable, at + 1);
      if (!reused) {
        claim(variable, scope);
        return statement;
      }
      names.set(variable, names.get(reused) as string);
      return value.kind === "local" && value.local === reused ? [] : { kind: "assign", target: local(variable), value };
    });
  }

  for (const variable of [...params, ...kept]) claim(variable, outermost);
  return { statements: settle(body, params, afterwards, outermost), names };
}

/** A function as text, with its variables named. */
export function printProcedure(procedure: Procedure, language: Language, globals: Names): string {
  const { params, gives, body } = procedure;
  const outputs = typeof gives === "string" ? [] : gives;
  const [spare, kept] = language.isStrict ? [[], params] : [params, outputs];
  const { statements, names } = settleVariables(spare, kept, body, [], globals);
  return printerFor(language, names).procedure({ ...procedure, body: statements });
}
