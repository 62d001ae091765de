import { encode } from "fast-png";
import { bake, type RenderOptions, render } from "isoshade";
import { exportFor } from "./export.js";
import { type Subject, serveJobs } from "./jobs.js";

const JOBS = {
  render: ({ picture, fit }: Subject, options: RenderOptions) => render(picture, fit(options)),
  bake: ({ picture, fit }: Subject, options: RenderOptions) => bake(picture, fit(options)).data,
  png: ({ picture, fit }: Subject, options: RenderOptions) => encode(render(picture, fit(options))),
  code: ({ picture }: Subject, options: Parameters<typeof exportFor>[1]) => exportFor(picture, options),
};

export type CpuJobs = typeof JOBS;

serveJobs(JOBS);
