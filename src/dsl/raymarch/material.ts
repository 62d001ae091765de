import type { Picture } from "../expression/picture.js";
import { type ColourLike, type Float, type PictureLike, type Vec3, vec4 } from "../language/index.js";
import type { Coat, ShapeTree } from "../library/sdf/tree.js";
import { FINISH_OPTIONS, type Finish, type SolidPaint, toCoat } from "../library/sdf3/coat.js";
import { toPicture } from "../picture/discard.js";
import type { Surface } from "../picture/layers/solids.js";
import { checkOptions, isRecord } from "../validate/check.js";
import { type Lamp, lit } from "./lighting.js";
import { type Paintwork, paintworkOf } from "./paint.js";

/** The point of a ray-marched solid that a pixel sees. Its `uv` is the longitude and latitude about the solid's middle. What a material leaves unused costs nothing. */
export interface MarchedSurface extends Surface {
  /** The unit direction to the camera. */
  readonly toEye: Vec3;
  /** The unit direction to the light. */
  readonly toLight: Vec3;
  /** 1 in the light, and 0 in shadow or on the side that faces away. */
  readonly shadow: Float;
  /** 1 in the open, and less in a crevice. */
  readonly occlusion: Float;
  /** The colour of its paint. */
  readonly colour: Vec3;
  /** That of its paint. */
  readonly roughness: Float;
  /** That of its paint. */
  readonly metalness: Float;
  /** That of its paint. */
  readonly glow: Float;
  /** The colour that it would have with no material function. */
  readonly lit: Vec3;
}

/** The paint for parts that have none: a colour, or a colour and a finish. Or a function that does the lighting itself. */
export type MarchedMaterial =
  ColourLike | (Finish & { readonly colour?: SolidPaint }) | ((surface: MarchedSurface) => PictureLike);

/** All that is known of a point before its paint. */
type Unpainted = Omit<MarchedSurface, "colour" | "lit" | keyof Finish>;

/** How the points of a solid get their colours. */
export interface Shading {
  readonly paintwork: Paintwork;
  colourOf(surface: Unpainted, coat: Coat, lamp: Lamp): Picture;
}

const CLAY = "#f2a477";

export function toShading(tree: ShapeTree, material: MarchedMaterial): Shading {
  const subject = "raymarch: material";
  const given = typeof material === "function" ? {} : isRecord(material) ? material : { colour: material };
  const { colour: paint = CLAY, ...options } = checkOptions(subject, given as Finish & { colour?: SolidPaint }, [
    "colour",
    ...FINISH_OPTIONS,
  ]);
  const paintwork = paintworkOf(tree, toCoat(subject, paint, options));
  function colourOf(surface: Unpainted, coat: Coat, lamp: Lamp): Picture {
    const light = lit(coat, surface, lamp);
    if (typeof material !== "function") return toPicture(subject, vec4(light, coat.colour.a));
    const { x: roughness, y: metalness, z: glow } = coat.finish;
    return toPicture(
      `${subject}'s result`,
      material({ ...surface, colour: coat.colour.rgb, roughness, metalness, glow, lit: light }),
    );
  }
  return { paintwork, colourOf };
}
