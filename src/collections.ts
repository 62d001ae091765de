/** The numbers from 0 up to but not including `count`. */
export const indices = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Looks `key` up, and makes its value the first time. */
export function cached<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}
