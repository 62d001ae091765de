import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { type Document, type Element, XMLSerializer } from "@xmldom/xmldom";
import { fromBase64 } from "../base64.js";
import { cached, once } from "../collections.js";
import { readPathData } from "../dsl/library/paths/path-data.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { BASE64 } from "./resvg.embedded.js";
import { CONTEXT_PAINTS, GEOMETRY, plainSheet, plainStyle, plainValue } from "./styles.js";
import { cannotDraw, childrenOf, parseSVG, placeOf, SVG, XLINK } from "./xml.js";

// resvg resolves CSS, `use`, units, markers and the basic shapes, and leaves paths in groups. It drops what it cannot
// use without a word, so the file is checked first.

/** A file as paths in groups, with what they refer to by id. */
export interface Simplified {
  readonly root: Element;
  readonly byId: ReadonlyMap<string, Element>;
  /** The ids of the masks that go by alpha and not by luminance. resvg does not say. */
  readonly alphaMasks: ReadonlySet<string>;
}

const DRAWN =
  /^(svg|g|a|defs|symbol|use|switch|path|rect|circle|ellipse|line|polyline|polygon|marker|linearGradient|radialGradient|stop|clipPath|mask|style)$/;

/** Their contents are never drawn as they stand. A filter or a pattern is refused only if something uses it. */
const UNREAD = /^(title|desc|metadata|script|view|cursor|color-profile|font|font-face|filter|pattern)$/;

const FIXES: Readonly<Record<string, string>> = {
  text: "Convert the text to outlines in your editor, or set it with isoshade/text",
  flowRoot: "Convert the text to outlines in your editor",
  image: "Remove it, and draw the image with sprite(texture(name))",
  filter: "Remove it, and use .shadow() or .glow() on the shape",
  pattern: "Expand it to paths in your editor",
};

const refusal = (element: Element): Error =>
  cannotDraw(placeOf(element), FIXES[element.localName as string] ?? "Remove it, or flatten it in your editor");

const linkOf = (element: Element): string | null =>
  element.getAttribute("href") ?? element.getAttributeNS(XLINK, "href");

const idsIn = (root: Element): Map<string, Element> =>
  new Map([...root.getElementsByTagName("*")].reverse().map((element) => [element.getAttribute("id") ?? "", element]));

/** Refuses links that lead nowhere or in a circle, and a file that is too deep, or too large with its `use`s written out. */
function checkStructure(root: Element): void {
  const [counts, byId] = [new Map<Element, number>(), once(() => idsIn(root))];
  function linked(element: Element): Element[] {
    const link = /^(use|\w+Gradient)$/.test(element.localName as string) && linkOf(element)?.trim();
    if (!link) return [];
    const target = link.startsWith("#") && byId().get(link.slice(1));
    if (target) return [target];
    throw cannotDraw(
      `${placeOf(element)}, which links to ${JSON.stringify(link.slice(0, 60))}`,
      "That is not in the file, and nothing outside it is loaded",
    );
  }
  function countOf(element: Element, depth: number): number {
    if (depth > LIMITS.svgNesting)
      throw cannotDraw(placeOf(element), `It uses itself, or lies over ${LIMITS.svgNesting} elements deep`);
    const count = cached(counts, element, () =>
      [...childrenOf(element), ...linked(element)].reduce((sum, part) => sum + countOf(part, depth + 1), 1),
    );
    if (count <= LIMITS.svgElements) return count;
    throw cannotDraw(
      placeOf(element),
      `With each <use> written out it holds over ${LIMITS.svgElements} elements. Split the file`,
    );
  }
  countOf(root, 0);
}

/** The data of a path that stands in for an element that cannot be drawn, as resvg writes it. */
const standInData = (count: number): string => `M 0 0 L 0 -7777 L ${count + 1} -7777 Z`;

/** What is learnt of a file as it is made plain. */
interface Findings extends Pick<Simplified, "alphaMasks"> {
  /** The errors for what cannot be drawn, which count only if it shows: by a stand-in's data, or by a link to it. */
  readonly refused: ReadonlyMap<string, Error>;
}

/** Makes a file plain, in place. */
function makePlain(root: Element): Findings {
  const document = root.ownerDocument as Document;
  const [refused, alphaMasks, ids] = [new Map<string, Error>(), new Set<string>(), idsIn(root)];
  const hasDashes = /dasharray\W+[\d.]/.test(root.toString());
  function create(name: string, attributes: Record<string, string>): Element {
    const element = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  }

  /** Puts a triangle in an element's place. Whether it is hidden, or never used, is then resvg's to say. */
  function standIn(element: Element): void {
    const d = standInData(refused.size);
    refused.set(d, refusal(element));
    const kept = ["id", "class", "display", "visibility", "requiredExtensions", "requiredFeatures", "systemLanguage"];
    const attributes = kept.flatMap((name) => (element.hasAttribute(name) ? [[name, element.getAttribute(name)]] : []));
    const hidden = /display\s*:\s*none/.exec(element.getAttribute("style") ?? "") ?? "";
    element.parentNode?.replaceChild(
      create("path", { ...Object.fromEntries(attributes), d, style: `fill:#000;${hidden}` }),
      element,
    );
  }

  function plainProperties(element: Element): void {
    const [place, style] = [placeOf(element), plainStyle(element)];
    for (const { name, value } of [...element.attributes])
      if (!name.includes(":") && name !== "xmlns") element.setAttribute(name, plainValue(place, name, value));
    for (const [name, value] of style) if (GEOMETRY.includes(name)) element.setAttribute(name, value);
    if (style.size > 0) element.setAttribute("style", [...style].map((pair) => pair.join(":")).join(";"));
    const property = (name: string): string => style.get(name) ?? element.getAttribute(name) ?? "";
    for (const name of ["fill", "stroke", "clip-path", "mask", "filter"]) {
      const [, id] = /^url\(#(.*)\)$/.exec(property(name)) ?? [];
      if (id !== undefined && !ids.has(id))
        throw cannotDraw(`${name}: ${property(name)} in ${place}`, "Nothing in the file has that id");
    }
    if (hasDashes && element.hasAttribute("pathLength"))
      throw cannotDraw(
        `pathLength in ${place}`,
        "Remove it and give the dashes their true lengths, or use path.trim()",
      );
    if (property("mask-type") === "alpha") alphaMasks.add(element.getAttribute("id") ?? "");
    if (element.localName === "path") readPathData(`readSVG: the d of ${place}`, property("d").replace(/^none$/, ""));
    const background =
      element === root &&
      (property("background-color") || plainValue(place, "background-color", property("background")));
    if (background)
      root.insertBefore(
        create("path", { d: "M-1e6-1e6H1e6V1e6H-1e6Z", style: `fill:${background};stroke:none` }),
        root.firstChild,
      );
  }

  function visit(element: Element): void {
    const [name, children] = [element.localName as string, childrenOf(element)];
    const isBlank = /^(text|flowRoot)$/.test(name) && !element.textContent?.trim();
    if (element.namespaceURI !== SVG || isBlank) return;
    if (/^(animate|set$)/.test(name) || name === "meshgradient" || name === "hatch") throw refusal(element);
    if (UNREAD.test(name)) refused.set(`url(#${element.getAttribute("id")})`, refusal(element));
    else if (!DRAWN.test(name)) standIn(element);
    else {
      if (name === "style") element.textContent = plainSheet(element);
      plainProperties(element);
      for (const child of children) visit(child);
    }
  }
  visit(root);
  return { refused, alphaMasks };
}

const isUnseen = (element: Element | null): boolean =>
  element !== null &&
  (element.getAttribute("visibility") === "hidden" ||
    element.getAttribute("opacity") === "0" ||
    isUnseen(element.parentElement));

/** resvg puts a path's markers in a group that follows it. */
function takeContextPaints(element: Element): void {
  for (const name of ["fill", "stroke"]) {
    const [wanted] = Object.entries(CONTEXT_PAINTS).find(([, colour]) => colour === element.getAttribute(name)) ?? [];
    let marked: Element | undefined;
    for (let group = element.parentElement; wanted && !marked && group?.parentElement; group = group.parentElement) {
      const siblings = childrenOf(group.parentElement);
      marked = siblings.slice(0, siblings.indexOf(group)).findLast(({ localName }) => localName === "path");
    }
    if (wanted && !marked) throw cannotDraw(`context-${wanted} outside a marker`, "Write a plain CSS colour");
    if (wanted) element.setAttribute(name, marked?.getAttribute(wanted) ?? "none");
  }
}

// The user's own code may have started resvg already. Any other failure shows when it is used.
const started = once(() => initWasm(fromBase64(BASE64)).catch(() => {}));

export async function simplified(file: string | Uint8Array | ArrayBuffer): Promise<Simplified> {
  const source = parseSVG(file);
  checkStructure(source);
  const { refused, alphaMasks } = makePlain(source);
  await started();
  let text: string;
  try {
    const resvg = new Resvg(new XMLSerializer().serializeToString(source), { font: { loadSystemFonts: false } });
    text = resvg.toString();
    resvg.free();
  } catch (cause) {
    throw new Error(`readSVG: ${placeOf(source)} cannot be read: ${(cause as Error).message}.`, { cause });
  }
  const root = parseSVG(text);
  for (const element of root.getElementsByTagName("*")) {
    const error = ["d", "fill", "stroke", "filter"]
      .map((name) => refused.get(element.getAttribute(name) ?? ""))
      .find(Boolean);
    if (error && !isUnseen(element)) throw error;
    takeContextPaints(element);
  }
  return { root, byId: idsIn(root), alphaMasks };
}
