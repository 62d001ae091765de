// Nothing in this folder uses Node, since a browser's worker runs it too.

export { type Draw, encodeFile } from "./encode.js";
export { type Grid, sheetCall } from "./grid.js";
export { FILE_LIMITS } from "./limits.js";
export { type FileOptions, type Format, type Plan, planFile } from "./plan.js";
export type { Strip } from "./rows.js";
export { type Motion, planTimeline, type Timeline, type TimelineOptions } from "./timeline.js";
