import { Code, encodeModule } from "./binary.js";

/** The number that any function calls the host's `gather` by. The helpers' numbers follow it. */
export const GATHER = 0;

/** Chromium's main thread compiles no module of over 8 MB, so helpers are shared out among modules of about this size. */
const MOST_PER_MODULE = 2 ** 21;

/** What compiled code imports, beside its helpers. */
export interface Host {
  readonly memory: WebAssembly.Memory;
  gather(header: number): void;
}

const HOST_FUNCTIONS = [{ name: "gather", parameters: 1 }];

/** Compiles the `entries`, and the `helpers` that they call. The result gives the entries for a host. */
export function compileModules(entries: readonly Code[], helpers: readonly Code[]): (host: Host) => object {
  const groups: Code[][] = [];
  let size = Infinity;
  for (const helper of helpers) {
    if (size > MOST_PER_MODULE) {
      groups.push([]);
      size = 0;
    }
    groups[groups.length - 1].push(helper);
    size += helper.bytes.length;
  }
  const helping = groups.map((group) => new WebAssembly.Module(encodeModule(group, HOST_FUNCTIONS)));
  const main = new WebAssembly.Module(encodeModule(entries, [...HOST_FUNCTIONS, ...helpers]));
  return (given) => {
    const host = { ...given };
    for (const module of helping) Object.assign(host, new WebAssembly.Instance(module, { host }).exports);
    return new WebAssembly.Instance(main, { host }).exports;
  };
}

/** Whether WebAssembly has SIMD here, and is allowed by the page's policy. */
export function canCompile(): boolean {
  const trial = new Code(0, "trial");
  trial.int(0).scalar("toFloat").vector("splat").set(trial.vectorLocal());
  try {
    compileModules([trial], []);
    return true;
  } catch {
    return false;
  }
}
