import type { PictureModule } from "isoshade/verify";

/** Every example, by name. */
export const PICTURES: Record<string, PictureModule> = Object.fromEntries(
  Object.entries(import.meta.glob<PictureModule>("../examples/*.ts", { eager: true })).map(([path, module]) => [
    path.replace(/^.*\/|\.ts$/g, ""),
    module,
  ]),
);
