import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { onTestFinished } from "vitest";
import { findBrowser } from "../../scripts/browser.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/cli/bin.js");

/** Starts a command that may run until the test ends. `output` gathers both of its streams. */
export function startCommand(bin, args, cwd) {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, CHROME_PATH: findBrowser() } });
  const command = { process: child, output: "", status: once(child, "close").then(([status]) => status) };
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => Object.assign(command, { output: command.output + text }));
  onTestFinished(() => child.kill() && command.status);
  return command;
}

/** A folder with some files in it and no packages, which goes away after the test. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "isoshade é "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  return {
    folder,
    path,
    isoshade: (...args) => spawnSync(process.execPath, [BIN, ...args], { cwd: folder, encoding: "utf8" }),
    start: (...args) => startCommand(BIN, args, folder),
    bytes: (name) => readFileSync(path(name)),
    text: (name) => readFileSync(path(name), "utf8"),
    png: (name) => PNG.sync.read(readFileSync(path(name))),
  };
}
