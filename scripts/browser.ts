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

/** With the driver SwiftShader, these give a loopback page WebGPU. Without Vulkan, drawing on a canvas loses the device. */
export const WEBGPU_FLAGS = ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"];

/**
 * Chromium heeds only the last such list, so this one starts with what Playwright needs of its own. The rest is the
 * address bar's popup, a page that would otherwise be loaded for each context, at more cost than most tests.
 */
const DISABLED_FEATURES = [
  "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose",
  "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning",
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
].join();

/** The environment in which Chromium finds a driver. */
export const environmentFor = (driver: DriverName): Record<string, string> =>
  driver === "llvmpipe" ? { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" } : {};

export function launch(driver: DriverName, flags: readonly string[] = []): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error("No Chrome or Chromium was found. Run npm test, which installs one, or set CHROME_PATH.");
  return chromium.launch({
    executablePath,
    args: [
      ...DRIVERS[driver].flags,
      "--disable-gpu-watchdog",
      "--disable-quic",
      `--disable-features=${DISABLED_FEATURES}`,
      ...flags,
    ],
    env: { ...process.env, ...environmentFor(driver) },
  });
}
