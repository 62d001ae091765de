import type { RenderOptions } from "isoshade";
import { type Subject, serveJobs } from "./jobs.js";
import { Painter } from "./painter.js";
import { coarsened } from "./resolution.js";

/** `isForced` takes on a picture however large or slow it is. */
type Options = RenderOptions & { readonly isForced: boolean };

const painter = new Painter(() => postMessage("news"));

const JOBS = {
  /** The full size decides who draws, so that a drag never has a driver compile what it will not go on with. */
  draw: ({ picture, fit, signal }: Subject, { isForced, coarseness, ...options }: Options & { coarseness: number }) =>
    painter.use(picture, isForced, () =>
      !isForced && painter.isSlow(picture, options)
        ? ("slow" as const)
        : painter.draw(picture, fit(coarsened(options, coarseness)), signal),
    ),
  read: ({ picture, fit, signal }: Subject, { isForced, ...options }: Options) =>
    painter.use(picture, isForced, () => painter.read(picture, fit(options), signal)),
  bake: ({ picture, fit }: Subject, { isForced, ...options }: Options) =>
    painter.use(picture, isForced, (renderer) => renderer.bake(picture, fit(options)).data),
  /** The pixels of an image file. It is decoded here, since a bitmap may be premultiplied on its way. */
  async image({ picture }: Subject, file: File) {
    const bitmap = await createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    return painter.use(picture, true, (renderer) => renderer.image(bitmap));
  },
};

export type GpuJobs = typeof JOBS;

serveJobs(JOBS, (picture) => painter.release(picture));
