import { readdirSync, readFileSync } from "node:fs";
import { type Float, layers, type PictureLike, position, type Shape, sdf, vec3, vec4 } from "isoshade";
import { readSVG } from "isoshade/svg";
import { text } from "isoshade/text";
import { circleRows, randomNumbers } from "./scenes.js";

// Scenes of real size. `skia.ts` draws the same data.

export interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly colour: readonly [number, number, number];
}

/** Any number of them covers the same area. */
export function discsOf(count: number): Disc[] {
  const random = randomNumbers(2);
  return circleRows(count).map(([x, y, radius]) => ({ x, y, radius, colour: [random(), random(), random()] }));
}

export const GROUND = "#123";

const circleOf = ({ x, y, radius }: Disc): Shape => sdf.circle(radius).translate(x, y);
const filledDiscs = (count: number) => discsOf(count).map((disc) => circleOf(disc).fill(disc.colour));

export const discsByLayers = (count: number): PictureLike => layers([GROUND, ...filledDiscs(count)]);

export const discsByOver = (count: number): PictureLike =>
  filledDiscs(count).reduce((below, top) => top.over(below), vec4(GROUND));

export const unionOfList = (count: number): PictureLike => sdf.union(discsOf(count).map(circleOf)).fill("gold");

export const unionOfChain = (count: number): PictureLike =>
  discsOf(count)
    .map(circleOf)
    .reduce((all, circle) => all.union(circle))
    .fill("gold");

export const unionOfRows = (count: number): PictureLike =>
  sdf.unionOf(circleRows(count), ([x, y, radius]) => sdf.circle(radius).translate(x, y)).fill("gold");

/** The corners of a flower with nine petals. */
export const flowerPoints = (count: number): [number, number][] =>
  Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    const radius = 0.7 + 0.2 * Math.sin(9 * angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });

export const polygon = (count: number): PictureLike => sdf.polygon(flowerPoints(count)).fill("gold").over(GROUND);

export const PAGE = { lines: Array<string>(24).fill("Sphinx of black quartz, judge my vow, and be quick."), em: 0.066 };

export const page = (): PictureLike => text(PAGE.lines.join("\n"), { size: PAGE.em }).fill("gold").over(GROUND);

/** One file, with every twentieth of Bootstrap's icons in a grid of 10 by 10. */
export function iconSheet(): string {
  const folder = new URL("../node_modules/bootstrap-icons/icons/", import.meta.url);
  const names = readdirSync(folder).filter((_, at) => at % 20 === 0);
  const icons = names.slice(0, 100).map((name, at) => {
    const paths = readFileSync(new URL(name, folder), "utf8").replace(/<\/?svg[^>]*>/g, "");
    const place = `${2 + 20 * (at % 10)} ${2 + 20 * Math.floor(at / 10)}`;
    return `<g transform="translate(${place})" fill="rgb(255,${100 + at},${250 - 2 * at})">${paths}</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">${icons.join("")}</svg>`;
}

export const icons = async (): Promise<PictureLike> => (await readSVG(iconSheet())).picture.over(GROUND);

export const STAR = { stroke: 0.008, blur: 0.03, offset: [0.02, -0.03] } as const;

export const starsOf = (count: number): (Disc & { readonly angle: number })[] =>
  discsOf(count).map((disc, at) => ({ ...disc, radius: 1.6 * disc.radius, angle: at }));

export const stars = (count: number): PictureLike =>
  starsOf(count).reduce((below, { x, y, radius, angle, colour }) => {
    const star = sdf.star(5, radius).rotate(angle).translate(x, y);
    const shadow = star.shadow("#0008", { blur: STAR.blur, offset: STAR.offset });
    return star.stroke("white", STAR.stroke).over(star.fill(colour).over(shadow.over(below)));
  }, vec4(GROUND));

/** Figures of about 24 operations, each a disc with a few random half planes and discs cut from it or added to it. */
export function machineMade(count: number): PictureLike {
  const random = randomNumbers(3);
  function figure(disc: Disc): Float {
    const [x, y] = [position.x.sub(disc.x), position.y.sub(disc.y)];
    const round = (u: Float, v: Float, radius: number): Float => u.mul(u).add(v.mul(v)).sqrt().sub(radius);
    const near = (): number => (random() - 0.5) * disc.radius;
    let field = round(x, y, disc.radius);
    for (let parts = 2 + Math.floor(2 * random()); parts > 0; parts--) {
      const [kind, angle] = [random(), 7 * random()];
      if (kind < 0.5) {
        const along = x.mul(Math.cos(angle)).add(y.mul(Math.sin(angle)));
        field = field.max((kind < 0.25 ? along : along.abs()).sub(disc.radius * 0.6));
      } else {
        const part = round(x.add(near()), y.add(near()), disc.radius * 0.4);
        field = kind < 0.75 ? field.max(part.neg()) : field.min(part);
      }
    }
    return field;
  }
  const nearest = (fields: Float[]): Float =>
    fields.length === 1
      ? fields[0]
      : nearest(fields.slice(0, fields.length >> 1)).min(nearest(fields.slice(fields.length >> 1)));
  return vec3(GROUND).mix(vec3("gold"), nearest(discsOf(count).map(figure)).mul(-512).add(0.5).clamp(0, 1));
}

/** Each builds a new picture, so that the time to a first image can be measured too. */
export const CROWDS = {
  "300 discs, by `layers`": () => discsByLayers(300),
  "300 discs, by `over`": () => discsByOver(300),
  "3,000 discs, by `layers`": () => discsByLayers(3000),
  "3,000 discs, by `over`": () => discsByOver(3000),
  "A polygon of 1,000 points": () => polygon(1000),
  "A page of 1,000 glyphs": page,
  "A sheet of 100 icons": icons,
  "100 stars with stroke and shadow": () => stars(100),
  "A tree of 8,000 operations": () => machineMade(320),
} satisfies Record<string, () => PictureLike | Promise<PictureLike>>;

export type CrowdName = keyof typeof CROWDS;
