/** How steps are to be compiled. */
export interface Settings {
  /** Pack four outputs of 0..255 into each pixel's 32 bits, rather than store floats. */
  readonly packsBytes: boolean;
  readonly prefersPseudoMin: boolean;
  /** Ask the host for texels, rather than read copies of the textures in the memory. */
  readonly gathers: boolean;
}

/** x86 makes a NaN with its sign bit set. There `pmin` is one instruction and `min` is eight; on Arm `min` is the cheaper. */
const isX86 = (): boolean => new Int32Array(Float32Array.of(Infinity).map((value) => value - value).buffer)[0] < 0;

export const withDefaults = ({
  packsBytes = false,
  gathers = false,
  prefersPseudoMin = isX86(),
}: Partial<Settings>): Settings => ({ packsBytes, gathers, prefersPseudoMin });
