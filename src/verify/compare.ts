import { once } from "../collections.js";
import { toPicture } from "../dsl/picture/discard.js";
import { ContextLostError } from "../gpu/errors.js";
import { bake, render } from "../index.js";
import type { Reader } from "./apis.js";
import type { Case, Drawing } from "./cases.js";

/** Says where a renderer first differs from the CPU, if it does. */
type Comparison = (renderer: Reader) => Promise<string | undefined>;

/** `onRefusal` answers for a drawing that the renderer fails at. A loss, or a failure of the CPU's, is thrown. */
function comparisonOf(
  { picture: source, options }: Drawing,
  onRefusal: (error: Error, renderer: Reader) => ReturnType<Comparison>,
): Comparison {
  const picture = toPicture("verify: a picture", source);
  const fromCpu = once(() => ({ float: bake(picture, options).data, byte: render(picture, options).data }));
  return async (renderer) => {
    const expected = fromCpu();
    try {
      for (const [kind, method] of [
        ["float", "bake"],
        ["byte", "read"],
      ] as const) {
        const [gpu, cpu] = [(await renderer[method](picture, options)).data, expected[kind]];
        const at = gpu.findIndex((value, index) => value !== cpu[index]);
        const pixel = `${(at >> 2) % options.width}, ${Math.floor(at / 4 / options.width)}`;
        if (at >= 0)
          return `the ${kind} of ${"rgba"[at & 3]} at pixel (${pixel}) is ${gpu[at]} on the GPU and ${cpu[at]} on the CPU`;
      }
      return undefined;
    } catch (error) {
      if (error instanceof ContextLostError) throw error;
      return onRefusal(error as Error, renderer);
    }
  };
}

/** Checks a case on any number of renderers. The CPU's answer is worked out once. */
export function checkerOf({ picture: source, options, shared }: Case): Comparison {
  const picture = toPicture("verify: a picture", source);
  const apart = comparisonOf({ picture, options }, async ({ message }) => message);
  const alone: Comparison = (renderer) => apart(renderer).finally(() => renderer.release(picture));
  // A shared shader that is refused does not say which of its operations is to blame.
  return shared ? comparisonOf(shared, (_, renderer) => alone(renderer)) : alone;
}
