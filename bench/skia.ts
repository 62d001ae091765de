import { fileURLToPath } from "node:url";
import { createCanvas, GlobalFonts, Path2D, type SKRSContext2D } from "@napi-rs/canvas";
import { DOMParser, type Element } from "@xmldom/xmldom";
import { SIZE } from "./cpu.js";
import { type CrowdName, type Disc, discsOf, flowerPoints, GROUND, iconSheet, PAGE, STAR, starsOf } from "./crowds.js";

// The scenes of `crowds.ts`, as someone would draw them with Skia. Data and paths are made once, outside the timing.

type Drawing = (context: SKRSContext2D) => void;

/** The pixels in one unit of `position`. */
const UNIT = SIZE / 2;

const cssOf = ({ colour }: Disc): string => `rgb(${colour.map((share) => Math.round(255 * share))})`;
const pathThrough = (points: readonly (readonly number[])[]): Path2D => new Path2D(`M${points.join(" ")}Z`);

function discs(count: number): Drawing {
  const all = discsOf(count).map((disc) => ({ ...disc, css: cssOf(disc) }));
  return (context) => {
    for (const { x, y, radius, css } of all) {
      context.fillStyle = css;
      context.beginPath();
      context.arc(x * UNIT, -y * UNIT, radius * UNIT, 0, 2 * Math.PI);
      context.fill();
    }
  };
}

function polygon(): Drawing {
  const path = pathThrough(flowerPoints(1000).map(([x, y]) => [x * UNIT, -y * UNIT]));
  return (context) => context.fill(path, "evenodd");
}

function page(): Drawing {
  const font = new URL("../node_modules/inter-ui/variable-latin/InterVariable-subset.woff2", import.meta.url);
  if (!GlobalFonts.registerFromPath(fileURLToPath(font), "Inter")) throw new Error("Skia refused the font.");
  const em = PAGE.em * UNIT;
  return (context) => {
    Object.assign(context, { font: `${em}px Inter`, textAlign: "center" });
    for (const [row, line] of PAGE.lines.entries()) context.fillText(line, 0, (row - 11.2) * 1.21 * em);
  };
}

function icons(): Drawing {
  const sheet = new DOMParser().parseFromString(iconSheet(), "image/svg+xml");
  const paths = [...sheet.getElementsByTagName("path")].map((element) => {
    const icon = element.parentNode as Element;
    const [e, f] = (icon.getAttribute("transform")?.match(/\d+/g) ?? []).map((at) => (Number(at) / 100 - 1) * UNIT);
    const path = new Path2D(element.getAttribute("d") as string).transform({
      a: UNIT / 100,
      b: 0,
      c: 0,
      d: UNIT / 100,
      e,
      f,
    });
    const rule = (element.getAttribute("fill-rule") ?? "nonzero") as CanvasFillRule;
    return { path, rule, css: icon.getAttribute("fill") as string };
  });
  return (context) => {
    for (const { path, rule, css } of paths) Object.assign(context, { fillStyle: css }).fill(path, rule);
  };
}

function stars(): Drawing {
  const all = starsOf(100).map((star) => {
    const corners = Array.from({ length: 10 }, (_, at) => {
      const [angle, radius] = [star.angle + (at * Math.PI) / 5, star.radius * (at % 2 ? 0.4 : 1)];
      return [(star.x - radius * Math.sin(angle)) * UNIT, -(star.y + radius * Math.cos(angle)) * UNIT];
    });
    return { path: pathThrough(corners), css: cssOf(star) };
  });
  const [shadowOffsetX, shadowOffsetY] = [STAR.offset[0] * UNIT, -STAR.offset[1] * UNIT];
  return (context) => {
    Object.assign(context, { shadowOffsetX, shadowOffsetY, shadowBlur: STAR.blur * UNIT });
    Object.assign(context, { strokeStyle: "white", lineWidth: STAR.stroke * UNIT, lineJoin: "round" });
    for (const { path, css } of all) {
      Object.assign(context, { fillStyle: css, shadowColor: "#0008" }).fill(path);
      Object.assign(context, { shadowColor: "#0000" }).stroke(path);
    }
  };
}

const DRAWINGS: Record<CrowdName, () => Drawing> = {
  "300 discs, by `layers`": () => discs(300),
  "300 discs, by `over`": () => discs(300),
  "3,000 discs, by `layers`": () => discs(3000),
  "3,000 discs, by `over`": () => discs(3000),
  "A polygon of 1,000 points": polygon,
  "A page of 1,000 glyphs": page,
  "A sheet of 100 icons": icons,
  "100 stars with stroke and shadow": stars,
  // Skia has nothing like it, so it is held against as many discs.
  "A tree of 8,000 operations": () => discs(300),
};

/** Gives a function that draws a scene on one canvas, and reads its bytes back. */
export function skiaScene(name: CrowdName): () => Uint8ClampedArray {
  const [draw, context] = [DRAWINGS[name](), createCanvas(SIZE, SIZE).getContext("2d")];
  return () => {
    context.reset();
    Object.assign(context, { fillStyle: GROUND }).fillRect(0, 0, SIZE, SIZE);
    Object.assign(context, { fillStyle: "gold" }).translate(UNIT, UNIT);
    draw(context);
    return context.getImageData(0, 0, SIZE, SIZE).data;
  };
}
