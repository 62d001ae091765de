import { checkOptions } from "../dsl/validate/check.js";
import { FRAME_OPTIONS, type ImageOptions } from "../runtime/frame.js";
import { checkTexture } from "../runtime/texture.js";
import type { Prepared } from "./prepare.js";
import { Probe } from "./probe.js";

/** Each kind of question reads its inputs at a time of its own, so none may change in between. */
function copyOf({ mouse, params, textures, ...rest }: Partial<ImageOptions>): Partial<ImageOptions> {
  const images = Object.entries(textures ?? {}).map(([name, image]) => {
    const { data, ...format } = checkTexture(`query: texture "${name}"`, image);
    return [name, { ...format, data: data.slice() }];
  });
  return {
    ...rest,
    ...(mouse && { mouse: [...mouse] }),
    params: structuredClone(params),
    textures: Object.fromEntries(images),
  };
}

/** The time, params and textures of a query, which it keeps from one `update` to the next. */
export class QueryFrame {
  private settings: ImageOptions;
  private readonly probes: Probe[] = [];

  constructor(options: Partial<ImageOptions>) {
    this.settings = { width: 512, height: 512, ...copyOf(checkOptions("query", options, FRAME_OPTIONS)) };
  }

  /** A probe that follows this frame. */
  probe(prepared: Prepared, input: "position" | "arguments", lanes: number): Probe {
    return this.probes[this.probes.push(new Probe(prepared, input, lanes, this.settings)) - 1];
  }

  update(given: Partial<ImageOptions>): void {
    const { settings } = this;
    const changes = copyOf(checkOptions("update", given, FRAME_OPTIONS));
    const next = {
      ...settings,
      ...changes,
      params: { ...settings.params, ...changes.params },
      textures: { ...settings.textures, ...changes.textures },
    };
    for (const probe of this.probes) probe.update(next);
    this.settings = next;
  }
}
