import { toTypedNode } from "../dsl/expression/coerce.js";
import type { ParamValue } from "../dsl/expression/inputs.js";
import type { NodeType } from "../dsl/ir/types.js";
import type { Needs } from "../dsl/passes/survey.js";
import { toFinite } from "../dsl/semantics/finite.js";
import { checkWhole, isRecord, reject } from "../dsl/validate/check.js";
import { LIMITS } from "../dsl/validate/limits.js";
import type { FloatImage, Pixels } from "./image.js";

/** What a picture reads, beside its size. */
export interface FrameOptions<Source = Pixels | FloatImage> {
  /** In seconds; 0 by default. */
  readonly time?: number;
  /** In pixels from the bottom left corner; (0, 0) by default. */
  readonly mouse?: readonly number[];
  /** Values for the picture's params, by name. Those left out keep their defaults. */
  readonly params?: Readonly<Record<string, ParamValue>>;
  /** An image for each of the picture's textures, by name. */
  readonly textures?: Readonly<Record<string, Source>>;
}

/** An image's size, and what the picture reads. */
export interface ImageOptions<Source = Pixels | FloatImage> extends FrameOptions<Source> {
  readonly width: number;
  readonly height: number;
}

/** The checked, finite values of everything that stays the same across one image. */
export interface Frame {
  readonly inputs: Readonly<Record<"resolution" | "time" | "timeRest" | "mouse", readonly number[]>>;
  readonly params: ReadonlyMap<string, readonly number[]>;
}

export const FRAME_OPTIONS = ["width", "height", "time", "mouse", "params", "textures"] as const;

/** Reads a plain value of a known type as float32 components. */
export function toNumbers(subject: string, value: unknown, type: NodeType): readonly number[] {
  const node = toTypedNode(subject, ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value, type);
  return node.kind === "constant" ? node.data : reject(subject, "a plain value, not an expression", value);
}

export function resolveParams(
  caller: string,
  needs: Pick<Needs, "params">,
  given: FrameOptions["params"] = {},
): Frame["params"] {
  if (!isRecord(given)) reject(`${caller}: params`, "an object of values by name", given);
  const values = new Map([...needs.params].map(([name, param]) => [name, param.initial]));
  for (const [name, value] of Object.entries(given)) {
    const [param, quoted] = [needs.params.get(name), JSON.stringify(name)];
    if (!param)
      throw new Error(
        `${caller}: the picture has no param ${quoted}. It has ${[...values.keys()].join(", ") || "none"}.`,
      );
    if (value !== undefined) values.set(name, toNumbers(`${caller}: param ${quoted}`, value, param.type));
  }
  return values;
}

export function resolveFrame(caller: string, needs: Pick<Needs, "params">, options: ImageOptions<unknown>): Frame {
  const { width, height, time = 0, mouse = [0, 0], params } = options;
  return {
    inputs: {
      resolution: [
        checkWhole(`${caller}: width`, width, 1, LIMITS.side),
        checkWhole(`${caller}: height`, height, 1, LIMITS.side),
      ],
      time: toNumbers(`${caller}: time`, time, "float"),
      timeRest: [toFinite(time - toFinite(time))],
      mouse: toNumbers(`${caller}: mouse`, mouse, "vec2"),
    },
    params: resolveParams(caller, needs, params),
  };
}

/** Finds each texture that a picture needs, and has `check` vouch for it. Spare ones are no mistake. */
export function resolveTextures<T>(
  caller: string,
  needs: Pick<Needs, "textures">,
  given: unknown,
  check: (subject: string, source: unknown) => T,
): Map<string, T> {
  const sources = isRecord(given ?? {})
    ? new Map(Object.entries(given ?? {}))
    : reject(`${caller}: textures`, "an object of images by name", given);
  return new Map(
    [...needs.textures].map((name) => {
      const [source, quoted] = [sources.get(name), JSON.stringify(name)];
      if (!source)
        throw new Error(
          `${caller}: the texture ${quoted} is missing. Pass textures: { ${quoted}: image }, or --texture on the command line.`,
        );
      return [name, check(`${caller}: texture ${quoted}`, source)];
    }),
  );
}
