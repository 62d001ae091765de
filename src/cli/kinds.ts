import { parse } from "node:path";
import { isFolder } from "../node/files.js";
import type { Pairs, Size } from "./arguments.js";

/** The options of `render`. */
export interface RenderFlags {
  readonly output?: string;
  readonly size: Size;
  readonly time: number;
  readonly frames?: number;
  readonly fps?: number;
  readonly sheet?: boolean;
  readonly columns?: number;
  readonly depth?: 8 | 16;
  readonly bleed: boolean;
  readonly distance?: number | true;
  readonly levels?: readonly number[];
  readonly tolerance?: number;
  readonly workers?: number;
  readonly param?: Pairs;
  readonly texture?: Pairs;
}

/** What `render` makes. */
export type Kind = "still" | "sequence" | "sheet" | "gif" | "apng" | "svg";

const NAMES: Readonly<Record<Kind, string>> = {
  still: "one PNG",
  sequence: "numbered PNGs",
  sheet: "a sheet",
  gif: "a GIF",
  apng: "an APNG",
  svg: "an SVG",
};

const BY_EXTENSION = { ".png": "still", ".gif": "gif", ".apng": "apng", ".svg": "svg" } as const satisfies Record<
  string,
  Kind
>;

/** The endings of the names that `render` writes. */
export const EXTENSIONS = Object.keys(BY_EXTENSION) as (keyof typeof BY_EXTENSION)[];

interface Rule {
  readonly flag: string;
  readonly isGiven: (flags: RenderFlags) => boolean;
  /** The kinds that it is for. */
  readonly kinds: readonly Kind[];
  readonly advice: string;
}

const PNGS: readonly Kind[] = ["still", "sequence", "sheet", "apng"];

const RULES: readonly Rule[] = [
  { flag: "--sheet", isGiven: ({ sheet }) => sheet === true, kinds: ["sheet"], advice: "end the name in .png" },
  { flag: "--columns", isGiven: ({ columns }) => columns !== undefined, kinds: ["sheet"], advice: "add --sheet" },
  { flag: "--depth 16", isGiven: ({ depth }) => depth === 16, kinds: PNGS, advice: "write a .png or an .apng" },
  { flag: "--no-bleed", isGiven: ({ bleed }) => !bleed, kinds: PNGS, advice: "write a .png or an .apng" },
  { flag: "--distance", isGiven: ({ distance }) => distance !== undefined, kinds: PNGS, advice: "write a .png" },
  { flag: "--levels", isGiven: ({ levels }) => levels !== undefined, kinds: ["svg"], advice: "write an .svg" },
  { flag: "--tolerance", isGiven: ({ tolerance }) => tolerance !== undefined, kinds: ["svg"], advice: "write an .svg" },
  { flag: "A unit in --size", isGiven: ({ size }) => size.unit !== undefined, kinds: ["svg"], advice: "write an .svg" },
];

/** A list in words: "a, b or c". */
export const anyOf = (words: readonly string[]): string => `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;

/** A path's extension in lower case, if `render` knows it. A folder, or a name with none, stands for a PNG. */
export function extensionOf(path: string): keyof typeof BY_EXTENSION | undefined {
  const extension = (!isFolder(path) && parse(path).ext.toLowerCase()) || ".png";
  return EXTENSIONS.find((known) => known === extension);
}

/** Whether each frame is to have a file of its own. One # may well be part of a name, as in "take #2.png". */
export const isNumbered = ({ output = "./", frames }: RenderFlags): boolean =>
  frames !== undefined || (!isFolder(output) && parse(output).name.includes("##"));

/** Whether only one time is drawn. */
export const isOneMoment = (kind: Kind, flags: RenderFlags): boolean =>
  kind === "still" || (kind === "svg" && !isNumbered(flags));

const kindOfPNG = (flags: RenderFlags): Kind => (flags.sheet ? "sheet" : isNumbered(flags) ? "sequence" : "still");

/** What the flags ask for. It refuses one that is only for other kinds. */
export function kindOf(flags: RenderFlags): Kind {
  const named = BY_EXTENSION[extensionOf(flags.output ?? "./") ?? ".png"];
  const kind = named === "still" ? kindOfPNG(flags) : named;
  const broken = RULES.find(({ isGiven, kinds }) => isGiven(flags) && !kinds.includes(kind));
  if (broken) throw new Error(`${broken.flag} is not for ${NAMES[kind]}. Leave it out, or ${broken.advice}.`);
  return kind;
}
