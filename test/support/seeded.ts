/** Settings for fast-check. `ISOSHADE_SEED` and `ISOSHADE_RUNS` make a longer or a different run. */
export const seeded = (runs, salt = 0) => ({
  seed: Number(process.env.ISOSHADE_SEED ?? 20_260_101) + salt,
  numRuns: Number(process.env.ISOSHADE_RUNS ?? runs),
});

/** Seeded random numbers in [0, 1), by Marsaglia's xorshift. */
export function randomSource(seed = 1) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
