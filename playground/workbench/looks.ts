import {
  contours,
  deserialize,
  distanceField,
  type Float,
  float,
  magnify,
  needsOf,
  type PictureLike,
  param,
  type Serialized,
  type Type,
} from "isoshade";
import { cached } from "../../src/collections.js";
import { hasCamera, orbit } from "../../src/dsl/picture/layers/orbit.js";
import { ADVANCE, CENTRE, type Field, type Look, TURN, ZOOM } from "./look.js";

const isFloat = (picture: PictureLike): boolean => (picture as { type?: Type }).type === "float";

/** A picture with no field stays as it is. */
function seenAs(view: Look, picture: PictureLike): PictureLike {
  try {
    return view === "field" ? contours(picture) : distanceField(picture);
  } catch {
    return picture;
  }
}

/** A float stays one, and so is still its own field. */
function turned(picture: PictureLike, advance: Float): PictureLike {
  const result = orbit(picture, param(TURN, [0, 0]), advance);
  return isFloat(picture) ? result.colour.r : result;
}

/** Makes each look of one sketch when it is first asked for. */
export class Looks {
  readonly made = new Map<Look, PictureLike>();
  private readonly params = new Map<Look, ReadonlySet<string>>();

  constructor(graph: Serialized) {
    this.made.set("plain", deserialize(graph));
  }

  get(look: Look): PictureLike {
    return cached(this.made, look, () => this.make(look));
  }

  get field(): Field | undefined {
    const plain = this.get("plain");
    if (this.get("field") === plain) return undefined;
    return isFloat(plain) ? "value" : "distance";
  }

  /** The names of the params that a look reads. */
  paramsOf(look: Look): ReadonlySet<string> {
    return cached(this.params, look, () => new Set(needsOf(this.get(look)).params.map(({ name }) => name)));
  }

  private make(look: Look): PictureLike {
    const [view, isMoved] = look.split(" ") as [Look, string?];
    return isMoved
      ? magnify(this.orbited(view), param(ZOOM, 1), param(CENTRE, [0, 0]))
      : seenAs(view, this.get("plain"));
  }

  /** The slice moves only a field: the picture's own camera would walk into the solid. */
  private orbited(view: Look): PictureLike {
    const plain = this.get("plain");
    if (!hasCamera(plain)) return this.get(view);
    if (view === "plain" || !this.field) return turned(plain, float(0));
    return seenAs(view, turned(plain, param(ADVANCE, 0)));
  }
}
