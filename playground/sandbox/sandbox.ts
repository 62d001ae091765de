import { h } from "../dom.js";
import type { Failure, Sketch } from "../sketch.js";

// Source may come from anyone's link. It runs in a worker, which has no page to touch and can be stopped, inside a
// frame that has no origin, and so no storage, and whose policy allows no request of any kind.

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

/**
 * Each run has a worker of its own, so that it can leave nothing behind, and in a pause the next is started ahead of
 * time. A worker's first message says that the code has begun, and its second is the outcome.
 */
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ data: runner, ports: [port] }) => {
  const url = URL.createObjectURL(new Blob([runner], { type: "text/javascript" }));
  let [running, spare] = [undefined, new Worker(url)];
  port.onmessage = ({ data: source, ports: [reply] }) => {
    running?.terminate();
    if (!reply) return;
    const worker = (running = spare ?? new Worker(url));
    spare = undefined;
    let messages = 0;
    worker.onmessage = ({ data }) => {
      reply.postMessage(data);
      if (++messages === 1) return;
      worker.terminate();
      setTimeout(() => (spare ??= new Worker(url)), 200);
    };
    worker.postMessage(source);
  };
};
</script>`;

const [MOST_SECONDS, MOST_SECONDS_TO_START] = [5, 60];

async function connect(): Promise<MessagePort> {
  const frame = h("iframe", { hidden: true, srcdoc: FRAME, title: "Sandbox" });
  frame.sandbox.add("allow-scripts");
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.head.append(frame);
  const [{ default: runner }] = await Promise.all([import("virtual:runner"), loaded]);
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(runner, "*", [port2]);
  return port1;
}

const connection = connect();
let cancel = (): void => {};

/** Runs source in isolation. A run that a later one overtakes gives nothing. */
export async function runSource(source: string): Promise<Sketch | Failure | undefined> {
  const port = await connection;
  cancel();
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    const giveUpAfter = (seconds: number, failure: string): ReturnType<typeof setTimeout> =>
      setTimeout(() => {
        port.postMessage("");
        finish({ failure });
      }, 1000 * seconds);
    let timer = giveUpAfter(MOST_SECONDS_TO_START, "The browser did not start the code. Reload the page.");
    function finish(outcome?: Sketch | Failure): void {
      clearTimeout(timer);
      port1.close();
      resolve(outcome);
    }
    cancel = finish;
    port1.onmessage = () => {
      clearTimeout(timer);
      timer = giveUpAfter(
        MOST_SECONDS,
        `The code was stopped after ${MOST_SECONDS} seconds. Look for an endless loop.`,
      );
      port1.onmessage = ({ data }) => finish(Object(data));
    };
    port.postMessage(source, [port2]);
  });
}
