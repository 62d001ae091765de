import { bake, type Float, needsOf, type PictureLike, type RenderOptions, vec3 } from "isoshade";
import { cached } from "../../src/collections.js";
import { elevationsOf, MOST_ELEVATION } from "../../src/dsl/picture/layers/orbit.js";

/** So that a drag compiles it once. */
const ranges = new WeakMap<object, PictureLike>();

function rangeOf(elevations: readonly Float[]): PictureLike {
  const [highest, lowest] = [elevations.reduce((a, b) => a.max(b)), elevations.reduce((a, b) => a.min(b))];
  return vec3(highest.neg().sub(MOST_ELEVATION), lowest.neg().add(MOST_ELEVATION), 0);
}

/** How far down and up a picture's cameras can be turned in one frame, before the last of them stops. */
export function pitchRangeOf(picture: PictureLike, options: RenderOptions): number[] {
  const range = cached(ranges, picture as object, () => rangeOf(elevationsOf(picture)));
  const params = needsOf(range).params.flatMap(({ name }) =>
    options.params?.[name] === undefined ? [] : [[name, options.params[name]]],
  );
  const region = { x: 0, y: 0, width: 1, height: 1 };
  return [...bake(range, { ...options, params: Object.fromEntries(params), region }).data.slice(0, 2)];
}
