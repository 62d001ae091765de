import { once } from "../collections.js";
import { toPicture } from "../dsl/picture/discard.js";
import { ContextLostError } from "../gpu/errors.js";
import { bake, render } from "../index.js";
import type { Reader } from "./apis.js";
import type { Case, Drawing } from "./cases.js";

/** Says where a renderer first differs from the CPU, if it does. */
type Comparison = (renderer: Reader) => Promise<string | undefined>;

function comparisonOf({ picture: source, options }: Drawing): Comparison {
  const picture = toPicture("verify: a picture", source);
  const expected = once(() => ({ float: bake(picture, options).data, byte: render(picture, options).data }));
  return async (renderer) => {
    for (const [kind, method] of [
      ["float", "bake"],
      ["byte", "read"],
    ] as const) {
      const [gpu, cpu] = [(await renderer[method](picture, options)).data, expected()[kind]];
      const at = gpu.findIndex((value, index) => value !== cpu[index]);
      const pixel = `${(at >> 2) % options.width}, ${Math.floor(at / 4 / options.width)}`;
      if (at >= 0)
        return `the ${kind} of ${"rgba"[at & 3]} at pixel (${pixel}) is ${gpu[at]} on the GPU and ${cpu[at]} on the CPU`;
    }
    return undefined;
  };
}

/** Why a case could not be drawn. A loss is no such reason, and is thrown again. */
function refusal(error: Error): string {
  if (error instanceof ContextLostError) throw error;
  return error.message;
}

/** Checks a case on any number of renderers. The CPU's answer is worked out once. */
export function checkerOf({ picture: source, options, shared }: Case): Comparison {
  const picture = toPicture("verify: a picture", source);
  const [apart, together] = [comparisonOf({ picture, options }), shared && comparisonOf(shared)];
  const alone: Comparison = (renderer) =>
    apart(renderer)
      .catch(refusal)
      .finally(() => renderer.release(picture));
  if (!together) return alone;
  return (renderer) =>
    together(renderer).catch((error) => {
      if (error instanceof ContextLostError) throw error;
      // A shared shader that is refused does not say which of its operations is to blame.
      return alone(renderer);
    });
}
