import { ContextLostError } from "../gpu/errors.js";
import { pause } from "../gpu/pause.js";
import type { Connection, Connector, Reader } from "./apis.js";

/** Milliseconds to wait before each try. */
const PAUSES = [0, 250, 1000, 4000];

/** The driver under test. Browsers drop contexts and devices, even as they start, and that says nothing about its arithmetic. */
export class Driver {
  /** Its name for itself, once it has run something. */
  name = "";
  private connection?: Connection;

  constructor(private readonly connector: Connector) {}

  /** Does some work, and does it again on a new connection if that one is lost. */
  async run<T>(subject: string, work: (renderer: Reader) => Promise<T>): Promise<T> {
    for (let losses = 0; ; losses++) {
      // Even the first try lets the page draw, and hear of a loss.
      await pause(PAUSES[losses]);
      try {
        this.connection ??= await this.connector.open();
        const { renderer, name } = this.connection;
        if (this.name && name !== this.name)
          throw new Error(`The browser gave up ${this.name} for ${name} at ${subject}. Restart it, and check again.`);
        const result = await work(renderer);
        this.name = name;
        return result;
      } catch (cause) {
        // After a crash a browser may refuse new ones for a while.
        const isRefused = losses > 0 && !this.connection;
        if (!(cause instanceof ContextLostError || isRefused)) throw cause;
        this.close();
        if (losses === PAUSES.length - 1)
          throw new Error(
            `${this.connector.subject} keeps being lost at ${subject}. Restart the browser, and check again.`,
            {
              cause,
            },
          );
      }
    }
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }
}
