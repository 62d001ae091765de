import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  ...[process.env.PROGRAMFILES, process.env.LOCALAPPDATA].flatMap((root) =>
    root ? join(root, "Google/Chrome/Application/chrome.exe") : [],
  ),
];

/** The path of Chrome or Chromium: `CHROME_PATH`, or else the system's. */
export function findChrome(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return (
    process.env.CHROME_PATH ??
    [...folders.flatMap((folder) => COMMANDS.map((name) => join(folder, name))), ...APPLICATIONS].find(existsSync)
  );
}

const FLAGS = [
  "--headless --enable-gpu --ignore-gpu-blocklist --enable-unsafe-swiftshader --no-first-run",
  "--disable-background-networking --disable-component-update --disable-background-timer-throttling",
  // A slow compile must not end the run, and nor must a crash that the next try gets past.
  "--disable-gpu-watchdog --disable-domain-blocking-for-3d-apis",
  // Without it Chrome has no WebGPU on a software driver, or on one that it has not approved.
  "--enable-unsafe-webgpu",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
].flatMap((line) => line.split(" "));

/**
 * On Linux, WebGPU may get a real GPU only if Chrome itself draws with Vulkan. That changes the path that WebGL takes too,
 * so it is for a run with no WebGL. A browser with no window has no surface to present to.
 */
export const VULKAN = process.platform === "linux" ? ["--enable-features=Vulkan", "--disable-vulkan-surface"] : [];

/** Opens a page in a Chrome with no window and a profile of its own. The result closes it, as does the end of this process. */
export function openHidden(
  chrome: string,
  url: string,
  onEnd: () => void,
  flags: readonly string[] = [],
): () => Promise<void> {
  const profile = mkdtempSync(join(tmpdir(), "iso-"));
  // Every one of its processes holds this pipe, so "close" comes once they have all stopped writing to the profile.
  const browser = spawn(chrome, [...FLAGS, ...flags, `--user-data-dir=${profile}`, url], {
    stdio: ["ignore", "ignore", "pipe"],
    // Its own temporary files then go with the profile.
    env: { ...process.env, TMPDIR: profile },
  });
  browser.stderr.resume();
  const closed = new Promise((resolve) => browser.on("error", resolve).on("close", resolve)).then(onEnd);
  const removeProfile = (): void => rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  // An exit cannot wait, so the browser gets no chance to write its profile again.
  function abandon(): void {
    browser.kill("SIGKILL");
    removeProfile();
  }
  process.once("exit", abandon);
  return async () => {
    browser.kill();
    await closed;
    process.off("exit", abandon);
    removeProfile();
  };
}
