import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Makes the folder in which the files of one run share a build of the playground. */
export default function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), "isoshade-playground-"));
  project.provide("playgroundFolder", folder);
  // In watch mode the source may have changed.
  project.onTestsRerun(() => {
    for (const name of ["site", "outcome"]) rmSync(join(folder, name), { recursive: true, force: true });
  });
  return () => rmSync(folder, { recursive: true });
}
