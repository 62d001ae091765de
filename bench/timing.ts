import { setImmediate } from "node:timers/promises";

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export const geometricMean = (values: readonly number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Milliseconds for one call: the median over a second, after a warm-up. A call of over two seconds is timed once. */
export async function timeOf(work: () => unknown): Promise<number> {
  const times = [await elapsed(work)];
  if (times[0] > 2000) return times[0];
  for (const seconds of [0.3, 1]) {
    times.length = 0;
    for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) times.push(await elapsed(work));
  }
  return median(times);
}

/** The medians of some calls that take turns for three seconds. Between them the event loop runs, and frees their images. */
export async function inTurns(...works: (() => unknown)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (const end = performance.now() + 3000; performance.now() < end || times[0].length < 9; )
    for (const [at, work] of works.entries()) {
      times[at].push(await elapsed(work));
      await setImmediate();
    }
  return times.map(median);
}

export const ms = (time: number): string => `${time.toPrecision(time < 1000 ? 3 : time < 10_000 ? 4 : 5)} ms`;

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;

/** Prints a Markdown table. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): void {
  console.log(`${[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
