import { expect } from "vitest";

/** Long enough for a loaded machine. Only a failure waits this long. */
export const PATIENCE = 90_000;

export const until = (value, interval = 50) => expect.poll(value, { timeout: PATIENCE, interval });

/** The address that a command prints. */
export async function addressIn(command) {
  await until(() => command.output).toMatch(/http:\S+\n/);
  return /http:\S+/.exec(command.output)[0];
}
