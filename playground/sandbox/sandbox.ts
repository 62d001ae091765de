import type { Failure, Order, Sketch } from "../sketch.js";
import { Frame } from "./frame.js";

const MOST_SECONDS = 5;
/** How long each frame in turn is given to start the code. A silent one may have crashed, or may only be slow. */
const SECONDS_TO_START = [2, 4, 8, 16, 32];
/** Code that is told to stop runs on for a while, and may yet take down the process of the code after it. */
const SECONDS_TO_DIE = 10;

const STOPPED = `The code was stopped after ${MOST_SECONDS} seconds. Look for an endless loop.`;

const runner = import("virtual:runner");
let frame: Frame | undefined;
let latest = new AbortController();
let cutOffAt = -Infinity;

/** The next message, or nothing if the time runs out or the run is overtaken. */
function nextOn(port: MessagePort, seconds: number, signal: AbortSignal): Promise<MessageEvent | undefined> {
  return new Promise((resolve) => {
    port.onmessage = resolve;
    setTimeout(() => resolve(undefined), 1000 * seconds);
    signal.addEventListener("abort", () => resolve(undefined));
  });
}

/** Runs source in isolation. A run that a later one overtakes gives nothing. */
export async function runSource(order: Order): Promise<Sketch | Failure | undefined> {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  // The readers of SVG and fonts are ten times the size of the rest, and each run would have to parse them.
  const { default: script } = await (/isoshade\/(svg|text)/.test(order.source)
    ? import("virtual:artwork-runner")
    : runner);
  let isSecondChance = false;
  for (const seconds of SECONDS_TO_START) {
    if (signal.aborted) return undefined;
    if (frame?.runner !== script) {
      frame?.remove();
      frame = new Frame(script);
    }
    const port = frame.send(order);
    const hasBegun = await nextOn(port, seconds, signal);
    const mayBeVictim = !isSecondChance && performance.now() - cutOffAt < 1000 * SECONDS_TO_DIE;
    const outcome = hasBegun && (await nextOn(port, MOST_SECONDS, signal));
    port.close();
    if (outcome) return Object(outcome.data);
    cutOffAt = performance.now();
    if (signal.aborted) return undefined;
    // A frame that still answers has not crashed, so the code was merely slow.
    const isToBlame = hasBegun && (!mayBeVictim || (await nextOn(frame.send(null), 1, signal)));
    if (signal.aborted) return undefined;
    frame.remove();
    frame = undefined;
    if (isToBlame) return { failure: STOPPED };
    isSecondChance ||= Boolean(hasBegun);
  }
  return { failure: "The browser did not start the code. Reload the page." };
}
