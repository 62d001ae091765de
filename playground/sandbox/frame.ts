import { h } from "../dom.js";
import type { Order } from "../sketch.js";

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
  port.onmessage = ({ data: order, ports: [reply] }) => {
    running?.terminate();
    if (order === null) return reply.postMessage("stopped");
    const worker = (running = spare ?? new Worker(url));
    spare = undefined;
    let messages = 0;
    worker.onmessage = ({ data }) => {
      reply.postMessage(data);
      if (++messages === 1) return;
      worker.terminate();
      setTimeout(() => (spare ??= new Worker(url)), 200);
    };
    worker.postMessage(order);
  };
};
</script>`;

/** One sandbox. Code that runs out of memory takes it down, with no event to say so. */
export class Frame {
  private readonly element = h("iframe", { hidden: true, srcdoc: FRAME, title: "Sandbox" });
  private readonly channel = new MessageChannel();

  constructor(readonly runner: string) {
    const { element, channel } = this;
    element.sandbox.add("allow-scripts");
    const connect = (): void => element.contentWindow?.postMessage(runner, "*", [channel.port2]);
    element.addEventListener("load", connect, { once: true });
    document.head.append(element);
  }

  /** Stops whatever is running, and runs this order, if any. The answers come on the port that it returns. */
  send(order: Order | null): MessagePort {
    const { port1, port2 } = new MessageChannel();
    this.channel.port1.postMessage(order, [port2]);
    return port1;
  }

  remove(): void {
    this.element.remove();
  }
}
