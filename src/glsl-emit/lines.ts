export const indent = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

export const block = (head: string, lines: readonly string[]): string =>
  [`${head} {`, ...indent(lines), "}"].join("\n");

/** The lines of some texts, each of which may have several. */
export const linesOf = (...texts: readonly string[]): string[] => texts.join("\n").split("\n");
