/** A case that the GPU got wrong. */
export interface Difference {
  /** The operation or the picture. */
  readonly name: string;
  /** Where it first differs and how, or why it could not be drawn. */
  readonly detail: string;
}

/** What `verify` found. */
export interface Report {
  /** The driver's name for itself. */
  readonly driver: string;
  readonly cases: number;
  /** In the order run, so that the first is the likeliest cause. None means that every float and byte agreed. */
  readonly differences: readonly Difference[];
}

/** A report in a few lines of plain words. */
export function describeReport({ driver, cases, differences }: Report): string {
  const [first] = differences;
  const verdict = first
    ? `${differences.length} of ${cases} cases differ. The first is ${first.name}: ${first.detail}.`
    : `All ${cases} cases agree with the CPU in every float and byte.`;
  const isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(driver);
  return `Driver: ${driver}${isSoftware ? " (software, not a GPU)" : ""}\n${verdict}`;
}
