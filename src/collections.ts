/** The numbers from 0 up to but not including `count`. */
export function indices(count: number): number[] {
  const all: number[] = [];
  for (let index = 0; index < count; index++) all.push(index);
  return all;
}

/** Whether two lists hold the same items in the same order. */
export function areEqual<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** A `Map` or a `WeakMap`. */
export interface Cache<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** Looks `key` up, and makes its value the first time. */
export function cached<K, V>(cache: Cache<K, V>, key: K, make: () => V): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

/** A function that numbers things in the order in which it first meets them. */
export function numbering(): (thing: unknown) => number {
  const numbers = new Map<unknown, number>();
  return (thing) => cached(numbers, thing, () => numbers.size);
}

/** Makes a value when it is first asked for, and keeps it. */
export function once<V>(make: () => V): () => V {
  let made: [V] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** Items in runs. Each is of items that `belong` with the one before. */
export function inRuns<T>(items: readonly T[], belong: (before: T, item: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const [at, item] of items.entries()) {
    if (at > 0 && belong(items[at - 1], item)) runs[runs.length - 1].push(item);
    else runs.push([item]);
  }
  return runs;
}
