import { DOMParser, type Element } from "@xmldom/xmldom";
import { reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";

export const SVG = "http://www.w3.org/2000/svg";
export const XLINK = "http://www.w3.org/1999/xlink";

/** An element as its author would find it. */
export function placeOf(element: Element): string {
  const id = element.getAttribute("id");
  return `<${element.tagName}${id ? ` id=${JSON.stringify(id)}` : ""}> at line ${element.lineNumber}, column ${element.columnNumber}`;
}

export const cannotDraw = (what: string, fix: string): Error => new Error(`readSVG: cannot draw ${what}. ${fix}.`);

export const childrenOf = (element: Element): Element[] =>
  [...element.childNodes].filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);

function decoded(file: string | Uint8Array | ArrayBuffer): string {
  if (typeof file === "string") return file;
  if (typeof file?.byteLength !== "number")
    reject("readSVG: the argument", "the text or the bytes of an SVG file", file);
  const bytes = new Uint8Array(file as Uint8Array);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b)
    throw new Error("readSVG: the file is compressed. Unzip it, or save it as plain SVG.");
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

function checkSize(length: number): void {
  if (length > LIMITS.fileBytes) reject("readSVG: the file's size", `at most ${LIMITS.fileBytes} bytes`, length);
}

/** Illustrator writes its namespaces and styles as entities, which the parser does not read. One inside another stays. */
function withEntities(text: string): string {
  const declared = [...text.matchAll(/<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')/g)];
  const values = new Map(declared.map(([, name, double, single]) => [name, double ?? single]));
  let { length } = text;
  return text.replace(/&([\w.-]+);/g, (reference, name) => {
    length += values.get(name)?.length ?? 0;
    checkSize(length);
    return values.get(name) ?? reference;
  });
}

/** The root of an SVG file. One that was cut out of a web page may lack its namespaces. */
export function parseSVG(file: string | Uint8Array | ArrayBuffer): Element {
  const text = decoded(file);
  checkSize(text.length);
  if (!/<([\w.-]+:)?svg[\s>/]/.test(text))
    reject(
      "readSVG: the argument",
      'the text or the bytes of an SVG file, as from await readFile("logo.svg")',
      text.slice(0, 40),
    );
  let failure: Error | undefined;
  const parser = new DOMParser({
    xmlns: { xlink: XLINK },
    onError(level, message, { locator }) {
      // Such a character is only ever in a title or a comment that was saved in another encoding.
      if (level === "warning" && message.includes("replacement character")) return;
      failure = new SyntaxError(
        `readSVG: the file is not well-formed XML at line ${locator.lineNumber}, column ${locator.columnNumber ?? 1}: ${message}.`,
      );
      throw failure;
    },
  });
  // The declaration must come first, and says nothing that is still needed.
  const body = withEntities(text).replace(
    /^\uFEFF?(\s*)(<\?xml\s[^>]*>)?/,
    (_, space, head = "") => space + head.replace(/./g, " "),
  );
  try {
    const root = parser.parseFromString(body, "image/svg+xml").documentElement as Element;
    if (root.localName !== "svg") reject("readSVG: the root element", "<svg>", root.tagName);
    return root.namespaceURI === SVG ? root : reject("readSVG: the root's xmlns", SVG, root.namespaceURI);
  } catch (error) {
    throw failure ?? error;
  }
}
