const WIDTH = 30;

/** A job that is over this soon needs no bar. */
const QUIET_MILLISECONDS = 200;

/** Runs a job with a bar on standard error, if that is a terminal. The job reports the share that is done. */
export async function withProgress<R>(job: (show: (done: number) => void) => Promise<R>): Promise<R> {
  const start = performance.now();
  let isShown = false;
  function show(done: number): void {
    const elapsed = performance.now() - start;
    if (!process.stderr.isTTY || elapsed < QUIET_MILLISECONDS) return;
    const bar = "█".repeat(Math.round(done * WIDTH)).padEnd(WIDTH, "░");
    process.stderr.write(
      `\r${bar} ${Math.floor(done * 100)}%, ${Math.ceil((elapsed / done - elapsed) / 1000)} s left\x1b[K`,
    );
    isShown = true;
  }
  try {
    return await job(show);
  } finally {
    if (isShown) process.stderr.write("\r\x1b[K");
  }
}
