import { vec2, vec3 } from "../expression/constructors.js";
import type { Float, Vec3 } from "../expression/expr.js";
import { libraryFn } from "../expression/fn.js";
import { position } from "../expression/inputs.js";
import type { FloatLike } from "../expression/likes.js";
import { isHandle } from "../ir/node.js";
import { postOrder } from "../ir/walk.js";
import { asFloat } from "../language/arguments.js";
import { HiddenArgumentError, pixelSize, unitInPixels } from "../language/gradient.js";
import { offCentre } from "../language/refine.js";
import { checkChoice, checkOptions, reject } from "../validate/check.js";

/** Options for `normalMap`. */
export interface NormalMapOptions {
  /** Multiplies the slopes; 1 by default. A negative one turns bumps into dents. */
  readonly strength?: FloatLike;
  /** Which way a green surface faces: `"up"` (default) for OpenGL, Unity, Godot and three.js, or `"down"` for DirectX and Unreal. */
  readonly green?: "up" | "down";
}

/** Flat lies just between the bytes 127 and 128, so a rise of this share of the height, which is only rounding, counts as none. */
const ROUNDING = 2 ** -21;

function asHeight(given: unknown): Float {
  const subject = "normalMap: the height";
  if (typeof given === "object" && given && "mask" in given)
    throw new TypeError(
      `${subject} must be a float, but got a shape. For a bevel 0.1 wide, pass shape.distance().neg().clamp(0, 0.1).`,
    );
  if (isHandle(given) && (given.type === "vec3" || given.type === "vec4"))
    reject(subject, "a float (take one channel, as in colour.r)", given);
  const height = asFloat(subject, given);
  // Moving the pixel would not move such a variable, though it may follow the pixel.
  if (postOrder([height.node]).some(({ kind, data }) => kind === "variable" && !data.isCounter))
    throw new HiddenArgumentError(
      "normalMap: inside a fn or loop it cannot see how the arguments vary. Return the height, and call normalMap outside.",
    );
  return height;
}

/**
 * The normals of a surface as a colour, normal × 0.5 + 0.5, for an engine's material. The height is in the units of
 * `position`, and is compared between the opposite sides of each pixel, so it may be a texture or a mask. The map tiles
 * if the height does.
 *
 * @example
 * export default normalMap(noise.fbm(noise.perlin, uv.mul(4), { period: 4 }), { strength: 0.5 });
 */
export function normalMap(height: FloatLike, options: NormalMapOptions = {}): Vec3 {
  const { strength = 1, green = "up" } = checkOptions("normalMap", options, ["strength", "green"]);
  const surface = asHeight(height);
  const scale = asFloat("normalMap: strength", strength).mul(unitInPixels());
  const facing = checkChoice("normalMap: green", green, ["up", "down"]) === "up" ? 1 : -1;
  const heightAt = libraryFn(
    {
      name: "heightAt",
      role: "function",
      noun: "height",
      comment: "The height, some pixels from the centre of this one.",
    },
    ["vec2 offset"],
    (offset) => offCentre(surface, offset, position.add(offset.mul(pixelSize())).named("point")),
  );
  const [before, after] = [-0.5, 0.5].map((side) =>
    vec2(heightAt([side, 0]), heightAt([0, side])).named(side < 0 ? "before" : "after"),
  );
  const fall = before.sub(after).named("fall");
  const tilt = fall
    .mul(fall.abs().step(before.abs().mul(ROUNDING)))
    .mul(scale)
    .mul([1, facing])
    .named("tilt");
  return vec3(tilt, 1).normalize().named("normal").mul(0.5).add(0.5);
}
