import type { Element } from "@xmldom/xmldom";
import { type CssSyntaxError, parse, type Root } from "postcss";
import { toColourNode } from "../dsl/expression/coerce.js";
import { hexOf } from "../hex.js";
import { cannotDraw, placeOf } from "./xml.js";

// resvg passes over what it does not know. So each property is put in a form that it does know, or is refused.

const LENGTH = /^\s*(auto|inherit|[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?(px|pt|pc|mm|cm|in|em|ex|%)?)?\s*$/i;
const TRANSFORMS = /^(none|(\s*,?\s*(matrix|translate|scale|rotate|skewX|skewY)\s*\([-+\d.eE,\s]+\))*)\s*$/;

const COLOURS = ["fill", "stroke", "color", "stop-color", "background-color"];
/** Attributes that CSS can set too, though resvg does not look for them there. */
export const GEOMETRY = ["x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"];
const LENGTHS = [...GEOMETRY, "x1", "y1", "x2", "y2", "fx", "fy", "stroke-width", "stroke-dashoffset"];
const SHARES = ["opacity", "fill-opacity", "stroke-opacity", "stop-opacity"];

/** The values that can be drawn, for the properties that have others. */
const VALUES: Readonly<Record<string, RegExp>> = {
  ...Object.fromEntries([...LENGTHS, ...SHARES].map((name) => [name, LENGTH])),
  ...Object.fromEntries(["transform", "gradientTransform"].map((name) => [name, TRANSFORMS])),
  ...Object.fromEntries(
    ["rotate", "scale", "translate", "backdrop-filter", "animation", "animation-name"].map((name) => [name, /^none$/]),
  ),
  "clip-path": /^(none|inherit|url\([^)]*\))?$/,
  filter: /^(none|inherit|url\([^)]*\))?$/,
  mask: /^(none|inherit|url\([^)]*\))?$/,
  "mix-blend-mode": /^normal$/,
  "vector-effect": /^none$/,
  "stroke-linejoin": /^(miter|round|bevel|inherit)?$/,
  "transform-origin": /^0(px)?\s+0(px)?(\s+0(px)?)?$/,
  "transform-box": /^view-box$/,
  points: /^[-+\d.eE,\s]*$/,
  viewBox: /^(\s*,?\s*[-+\d.eE]+){4}$/,
  fr: /^0*\.?0*%?$/,
};

/** Colours that stand for the paints of the path that a marker is on, as in Inkscape's arrows, until that is known. */
export const CONTEXT_PAINTS = { fill: "#01fe02", stroke: "#02fe01" };

function inHex(colour: string): string | undefined {
  if (/^context-(fill|stroke)$/.test(colour)) return CONTEXT_PAINTS[colour.slice(8) as "fill"];
  if (/^(none|inherit|currentColor|url\(.*|)$/is.test(colour))
    return colour.replace(/^\w+/, (word) => word.toLowerCase().replace("color", "Color"));
  try {
    const { data } = toColourNode("", colour.replace(/\s+icc-color\(.*/, ""));
    return hexOf((data as number[]).map((channel) => Math.min(Math.max(channel, 0), 1)));
  } catch {
    return undefined;
  }
}

/** A property's value as resvg will read it. `place` is where it was found. */
export function plainValue(place: string, name: string, given: string): string {
  const refuse = (fix: string): never => {
    throw cannotDraw(`${name}: ${given.slice(0, 60)} in ${place}`, fix);
  };
  const trimmed = given.trim().replace(/url\(\s*(["']?)(.*?)\1\s*\)/gi, "url($2)");
  const value = name === "transform" ? trimmed.replace(/(?<=\d)(px|deg)/g, "") : trimmed;
  if (/^(fill|stroke|clip|mask|marker|filter)/.test(name) && /url\([^#]/.test(value))
    refuse("Nothing outside the file is loaded, so copy what it links to into the file");
  if (COLOURS.includes(name)) return inHex(value) ?? refuse("Write a plain CSS colour");
  const isKnown = Object.hasOwn(VALUES, name)
    ? VALUES[name].test(value)
    : !/^(fill|stroke)/.test(name) || !value.includes("var(");
  return isKnown ? value : refuse("Mend or remove it, or flatten it in your editor");
}

function parsed(place: string, css: string): Root {
  try {
    return parse(css, { map: false });
  } catch (cause) {
    const { reason, line } = cause as CssSyntaxError;
    throw new SyntaxError(`readSVG: the CSS in ${place} is malformed at its line ${line}: ${reason}.`, { cause });
  }
}

/** The declarations of a `style` attribute, as resvg will read them. */
export function plainStyle(element: Element): Map<string, string> {
  const declarations = new Map<string, string>();
  parsed(placeOf(element), element.getAttribute("style") ?? "").walkDecls(({ prop, value }) => {
    const name = prop.toLowerCase();
    if (name === "d") throw cannotDraw(`the CSS d of ${placeOf(element)}`, "Write it as an attribute");
    const isForPage = name.startsWith("--") || (element.localName === "svg" && GEOMETRY.includes(name));
    if (!isForPage) declarations.set(name, plainValue(placeOf(element), name, value));
  });
  return declarations;
}

const UNKNOWN_SELECTOR = /[~\\](?!=)|[$^*]=|:(?!first-child|hover|focus|active|link|visited)/;

/** The rules of a `<style>`, as resvg will read them. */
export function plainSheet(element: Element): string {
  const place = placeOf(element);
  const root = element.ownerDocument?.documentElement as Element;
  const ownNames = [
    "svg",
    `#${root.getAttribute("id")}`,
    ...(root.getAttribute("class") ?? "").split(/\s+/).map((name) => `.${name}`),
  ];
  /** The root's size is for the page around it. */
  const isForPage = (selector: string, name: string): boolean =>
    name.startsWith("--") || (GEOMETRY.includes(name) && ownNames.includes(selector));
  const rules = parsed(place, element.textContent ?? "").nodes.map((rule) => {
    if (rule.type === "atrule") {
      const isIdle =
        ["font-face", "charset", "namespace"].includes(rule.name) ||
        (rule.name === "media" && /^print$|:\s*(dark|reduce)\b/.test(rule.params));
      if (!isIdle) throw cannotDraw(`@${rule.name} in ${place}`, "Write plain rules in its place");
    }
    if (rule.type !== "rule") return "";
    if (UNKNOWN_SELECTOR.test(rule.selector))
      throw cannotDraw(`the selector ${rule.selector} in ${place}`, "Use a class");
    const declarations = rule.nodes.map((node) => {
      if (node.type === "comment" || (node.type === "decl" && isForPage(rule.selector, node.prop))) return "";
      if (
        node.type !== "decl" ||
        node.important ||
        [...GEOMETRY, "d", "mask-type", "background", "background-color"].includes(node.prop)
      )
        throw cannotDraw(`${node.toString().slice(0, 60)} in ${place}`, "Put it in the element's own style");
      return `${node.prop.toLowerCase()}:${plainValue(place, node.prop.toLowerCase(), node.value)};`;
    });
    return `${rule.selector}{${declarations.join("")}}`;
  });
  return rules.join("\n");
}
