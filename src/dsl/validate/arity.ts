// JavaScript drops extra arguments, so p5's circle(x, y, r) or a.over(b, c) would quietly draw the wrong thing.

function refuseCount(subject: string, most: number, given: number): never {
  throw new TypeError(`${subject} takes at most ${most} argument${most === 1 ? "" : "s"}, but got ${given}.`);
}

/** Refuses more arguments than a signature, such as `"circle(radius)"`, lists. */
export function checkCount(signature: string, args: ArrayLike<unknown>): void {
  const most = signature.split(",").length;
  // As in radii.map(sdf.circle), where the index and the array do no harm.
  const isMapped = most === 1 && args.length === 3 && Array.isArray(args[2]) && args[2][args[1] as number] === args[0];
  if (args.length > most && !isMapped) refuseCount(signature, most, args.length);
}

/** Has each method of a class refuse extra arguments. `counts` is for those whose `length` leaves some out. */
export function limitMethods(prototype: object, counts: Readonly<Record<string, number>>): void {
  for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof method !== "function" || name === "constructor") continue;
    const most = counts[name] ?? method.length;
    Object.defineProperty(prototype, name, {
      value(this: unknown, ...args: unknown[]): unknown {
        return args.length > most ? refuseCount(`.${name}()`, most, args.length) : method.apply(this, args);
      },
    });
  }
}
