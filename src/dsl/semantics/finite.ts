/** Inputs, products and quotients saturate here. */
export const HUGE = 2 ** 100;

/** Sums saturate here. The room above `HUGE` means that only a long chain of them needs a guard. */
export const SUM_LIMIT = 2 ** 126;

/** Inputs, products and quotients this small become zero. Sums of larger ones are never subnormal. */
export const TINY = 2 ** -103;

/** No value but zero is smaller than this. */
export const SMALLEST_NORMAL = 2 ** -126;

/** Rounds to float32, saturates and flushes: the values that every driver treats alike. */
export function toFinite(value: number): number {
  const rounded = Math.fround(value);
  return Math.abs(rounded) <= TINY ? 0 : Math.min(Math.max(rounded, -HUGE), HUGE);
}

/** Rounds a sum to float32 and saturates it. */
export const toFiniteSum = (value: number): number => Math.min(Math.max(Math.fround(value), -SUM_LIMIT), SUM_LIMIT);

const FOUR_BYTES = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(4));

/** The bits of a float32, as a signed integer. */
export function bitsOf(value: number): number {
  FOUR_BYTES.setFloat32(0, value);
  return FOUR_BYTES.getInt32(0);
}
