import { bake, type RenderOptions, render } from "isoshade";
import { hasCamera } from "../../src/dsl/picture/layers/orbit.js";
import { exportFor } from "./export.js";
import { fileOf, proofOf, type Request } from "./files.js";
import { type Subject, serveJobs } from "./jobs.js";
import { pitchRangeOf } from "./pitch.js";

const JOBS = {
  render: ({ picture, fit }: Subject, options: RenderOptions) => render(picture, fit(options)),
  bake: ({ picture, fit }: Subject, options: RenderOptions) => bake(picture, fit(options)).data,
  proof: ({ picture, fit }: Subject, request: Parameters<typeof proofOf>[1]) => proofOf(picture, fit(request)),
  file: ({ picture, fit, report }: Subject, request: Request) => fileOf(picture, fit(request), report),
  hasCamera: ({ picture }: Subject) => hasCamera(picture),
  pitchRange: ({ picture, fit }: Subject, options: RenderOptions) => pitchRangeOf(picture, fit(options)),
  code: ({ picture }: Subject, options: Parameters<typeof exportFor>[1]) => exportFor(picture, options),
};

export type CpuJobs = typeof JOBS;

serveJobs(JOBS);
