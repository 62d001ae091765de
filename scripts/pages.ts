import { ENTRIES, type Entry } from "../examples/reference/entries.js";
import type { Documented } from "./tsdoc.js";

const NOTICE = "<!-- Made by `npm run docs`. Edit the sources, not this page. -->";

const cell = (text: string): string => text.replaceAll("|", "\\|");

const callOf = ({ name, parameters }: Documented): string =>
  `\`${name}${parameters === undefined ? "" : `(${parameters})`}\``;

/** Where an entry's thumbnail goes, from the docs folder. */
export const thumbnailOf = ({ id }: Entry): string => `images/reference/${id}.png`;

export const documentationOf = ({ name }: Entry, all: readonly Documented[]): Documented | undefined =>
  all.find((each) => each.name === name.replace(/^\./, "Shape."));

function section<T>(
  title: string,
  items: readonly T[],
  head: readonly string[],
  row: (item: T) => readonly string[],
): string {
  const lines = [head, head.map(() => "---"), ...items.map(row)].map((cells) => `| ${cells.map(cell).join(" | ")} |`);
  return `## ${title}\n\n${lines.join("\n")}`;
}

export function referencePage(all: readonly Documented[]): string {
  const sections = [...new Set(ENTRIES.map(({ group }) => group))].map((group) =>
    section(
      group,
      ENTRIES.filter((entry) => entry.group === group),
      ["Picture", "Example", "Meaning"],
      (entry) => {
        const about = documentationOf(entry, all) as Documented;
        const isFirst = ENTRIES.find(({ name }) => name === entry.name) === entry;
        return [
          `<img src="${thumbnailOf(entry)}" width="96" alt="${entry.name}">`,
          `\`${entry.code}\``,
          isFirst ? `${callOf(about)}<br>${about.summary}` : "",
        ];
      },
    ),
  );
  const lead =
    "Shapes are shown by `contours`, over -1..1: blue inside, with a line every 0.1. `a` is a square, `b` a disc and\n`shape` a heart. Solids are shown by `raymarch`: `block` is a cube, `ball` a sphere, `ring` a torus and `bar` an upright box.";
  return `${[NOTICE, "# Picture reference", lead, ...sections].join("\n\n")}\n`;
}

export function apiPage(all: readonly Documented[]): string {
  const types = all.filter(({ isType }) => isType);
  const ownerOf = ({ name }: Documented): string => name.split(".").slice(0, -1).join(".");
  const isMethod = (each: Documented): boolean => /[A-Z]/.test(ownerOf(each));
  /** Tells apart two types of one name, such as the renderers. */
  const labelOf = (type: string, entry: string): string =>
    types.filter(({ name }) => name === type).length > 1 ? ` (\`${entry}\`)` : "";
  const titleOf = (each: Documented): string => {
    if (each.isType) return "Types";
    const owner = ownerOf(each);
    return isMethod(each) ? `Methods of ${owner}${labelOf(owner, each.entry)}` : `\`${owner || each.entry}\``;
  };
  const inModules = all.filter((each) => !each.isType && !isMethod(each));
  const titles = [...new Set([...inModules, ...all.filter(isMethod), ...types].map(titleOf))];
  const sections = titles.map((title) =>
    section(
      title,
      all.filter((each) => titleOf(each) === title),
      ["Name", "Meaning"],
      (each) => [
        callOf(each) + labelOf(each.name, each.entry),
        [each.summary, ...each.fields.map(({ name, summary }) => `\`${name}\`: ${summary}`)].join("<br>"),
      ],
    ),
  );
  return `${[NOTICE, "# API reference", "Every export, from its TSDoc. Your editor shows the full types.", ...sections].join("\n\n")}\n`;
}

/** The code of each TypeScript block on a page. */
export const examplesIn = (page: string): string[] =>
  Array.from(page.matchAll(/^```ts\n([\s\S]*?)^```/gm), ([, code]) => code);
