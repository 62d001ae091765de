import { existsSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { findChrome } from "../src/cli/chrome.js";

/** The path of Chrome or Chromium: the system's, or else Playwright's own. */
export const findBrowser = (): string | undefined => findChrome() ?? [chromium.executablePath()].find(existsSync);

/** The flags that ask Chromium for each WebGL driver, and the name that shows it was granted. */
export const DRIVERS = {
  SwiftShader: { flags: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"], name: /swiftshader/i },
  llvmpipe: { flags: ["--use-angle=gles-egl", "--ignore-gpu-blocklist", "--enable-gpu"], name: /llvmpipe/i },
  hardware: { flags: ["--ignore-gpu-blocklist", "--enable-gpu"], name: /^(?!.*(swiftshader|llvmpipe))./i },
};

export type DriverName = keyof typeof DRIVERS;

export function launch(driver: DriverName, flags: readonly string[] = []): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error("No Chrome or Chromium was found. Run npm test, which installs one, or set CHROME_PATH.");
  const software = driver === "llvmpipe" ? { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" } : {};
  return chromium.launch({
    executablePath,
    args: [...DRIVERS[driver].flags, "--disable-gpu-watchdog", "--disable-quic", ...flags],
    env: { ...process.env, ...software },
  });
}
