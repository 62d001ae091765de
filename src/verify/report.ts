export const APIS = ["webgl", "webgpu"] as const;

/** A way to the GPU. A browser may use a different driver for each. */
export type Api = "webgl" | "webgpu";

/** A case that the GPU got wrong. */
export interface Difference {
  /** The operation or the picture. */
  readonly name: string;
  /** Where it first differs and how, or why it could not be drawn. */
  readonly detail: string;
}

/** What `verify` found through one API. */
export interface Findings {
  /** The driver's name for itself. */
  readonly driver: string;
  readonly cases: number;
  /** In the order run, so that the first is the likeliest cause. None means that every float and byte agreed. */
  readonly differences: readonly Difference[];
}

/** What `verify` found. Its `driver`, `cases` and `differences` are those of WebGL, and are empty if `apis` left that out. */
export interface Report extends Findings {
  /** The same for WebGPU. It is absent where there is none, or if `apis` left it out. */
  readonly webgpu?: Findings;
  /** The APIs that were asked for, if any were. */
  readonly apis?: readonly Api[];
}

export const isSoftware = (driver: string): boolean =>
  /swiftshader|llvmpipe|software|basic render|\bwarp\b/i.test(driver);

function describeFindings(title: string, { driver, cases, differences }: Findings): string {
  const [first] = differences;
  const verdict = first
    ? `${differences.length} of ${cases} cases differ. The first is ${first.name}: ${first.detail}.`
    : `All ${cases} cases agree with the CPU in every float and byte.`;
  return `${title} driver: ${driver}${isSoftware(driver) ? " (software, not a GPU)" : ""}\n${verdict}`;
}

/** A report in plain words, with a paragraph for each API. */
export function describeReport(report: Report): string {
  const { webgpu, apis = APIS } = report;
  const paragraphs = {
    webgl: describeFindings("WebGL", report),
    webgpu: webgpu ? describeFindings("WebGPU", webgpu) : "There is no WebGPU here, so only WebGL was checked.",
  };
  return apis.map((api) => paragraphs[api]).join("\n\n");
}
