import { bake, distanceMap, needsOf, type Picture, type PictureLike, type RenderOptions, render } from "isoshade";
import { encodeFile, type FileOptions, planFile, type Strip, sheetCall } from "../../src/formats/index.js";
import { type SVGOptions, toSVG } from "../../src/vector/index.js";

// The worker's half of Save.

/** An image file, of the picture or of the distance to it. */
interface Raster {
  readonly file: Omit<FileOptions, "width" | "height">;
  readonly spread?: number;
}

interface Vector {
  readonly svg: Pick<SVGOptions, "width" | "height" | "levels">;
}

/** What to save, and the frame to start from. */
export type Request = (Raster | Vector) & RenderOptions;

/** The pixels that are drawn between two reports of progress. */
const STRIP_PIXELS = 2 ** 18;

const subjectOf = (picture: PictureLike, { spread }: Raster): PictureLike =>
  spread === undefined ? picture : distanceMap(picture, { spread });

function vectorOf(
  picture: PictureLike,
  { svg, ...frame }: Vector & RenderOptions,
  onProgress?: (done: number) => void,
): Blob {
  // A float that has been panned or zoomed is a grey picture.
  const source = svg.levels ? ((picture as Picture).colour?.r ?? picture) : picture;
  return new Blob([toSVG(source, { ...frame, ...svg, onProgress })], { type: "image/svg+xml" });
}

const planOf = (picture: PictureLike, { file, width, height }: Raster & RenderOptions) =>
  planFile("Save", { ...file, width, height }, needsOf(picture));

/** The first frame at a `scale`, or the SVG itself, and a line about the file. It throws if there can be no file. */
export function proofOf(picture: PictureLike, request: Request & { readonly scale: number }) {
  const { scale, ...wanted } = request;
  if ("svg" in wanted) {
    const image = vectorOf(picture, wanted);
    return { image, note: `${Math.ceil(image.size / 1000)} kB` };
  }
  const { file, spread, ...frame } = wanted;
  const { times, seconds, sheet } = planOf(picture, wanted);
  const [width, height] = [frame.width, frame.height].map((side) => Math.max(Math.round(side * scale), 1));
  const shrunk = { ...frame, width, height, time: times[0], mouse: frame.mouse?.map((place) => place * scale) };
  const image = render(subjectOf(picture, { file, spread: spread && spread * scale }), shrunk);
  // A GIF's pixel is there or it is not.
  if (file.format === "gif")
    for (let at = 3; at < image.data.length; at += 4) image.data[at] = image.data[at] < 128 ? 0 : 255;
  const length = `${times.length} ${times.length === 1 ? "frame" : "frames"}, ${Number(seconds.toFixed(2))} s`;
  const layout = sheet ? `, ${sheet.width}×${sheet.height}. Read it with ${sheetCall("sheet", sheet)}` : "";
  return { image, note: file.format === "png" ? "" : length + layout };
}

/** The whole file. */
export async function fileOf(
  picture: PictureLike,
  request: Request,
  onProgress: (done: number) => void,
): Promise<Blob> {
  if ("svg" in request) return vectorOf(picture, request, onProgress);
  const { file, spread: _, ...frame } = request;
  const [subject, plan, { width, height }] = [subjectOf(picture, request), planOf(picture, request), frame];
  const rows = 16 * Math.ceil(STRIP_PIXELS / width / 16);
  async function* strips(time: number): AsyncGenerator<Strip> {
    for (let y = 0; y < height; y += rows) {
      const region = { x: 0, y, width, height: Math.min(rows, height - y) };
      yield (file.depth === 16 ? bake : render)(subject, { ...frame, time, region });
    }
  }
  // A browser may keep blobs on disk, so a long animation need not fit in memory.
  const parts: Blob[] = [];
  for await (const part of encodeFile(plan, strips, onProgress)) parts.push(new Blob([part]));
  return new Blob(parts);
}
