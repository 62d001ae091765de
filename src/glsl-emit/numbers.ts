/** Whether a float32 reads back from this many digits, whether or not a compiler goes through a double. */
function readsBack(value: number, digits: number): boolean {
  const near = Number(value.toPrecision(digits));
  return Math.fround(near * (1 + 2 ** -50)) === value && Math.fround(near * (1 - 2 ** -50)) === value;
}

/** The shortest decimal that reads back as this float32. */
export function shortest(value: number): number {
  let digits = 1;
  while (!readsBack(value, digits)) digits++;
  return Number(value.toPrecision(digits));
}

/** Firefox prints every literal again with 8 digits on its way to the driver, and some floats need 9. */
export const survivesReprinting = (values: readonly number[]): boolean => values.every((value) => readsBack(value, 8));

/** A float32 as a literal. */
export function floatText(value: number): string {
  const number = shortest(value);
  const digits = Math.abs(number) >= 1e9 ? number.toExponential() : String(number);
  return /[.e]/.test(digits) ? digits.replace("+", "") : `${digits}.0`;
}
