import {
  contours,
  deserialize,
  distanceField,
  magnify,
  needsOf,
  type PictureLike,
  param,
  type Serialized,
  type Type,
} from "isoshade";
import { cached } from "../../src/collections.js";
import { CENTRE, type Field, type Look, ZOOM } from "./look.js";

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
    return (plain as { type?: Type }).type === "float" ? "value" : "distance";
  }

  /** The names of the params that a look reads. */
  paramsOf(look: Look): ReadonlySet<string> {
    return cached(this.params, look, () => new Set(needsOf(this.get(look)).params.map(({ name }) => name)));
  }

  private make(look: Look): PictureLike {
    const [view, isMoved] = look.split(" ") as [Look, string?];
    if (isMoved) return magnify(this.get(view), param(ZOOM, 1), param(CENTRE, [0, 0]));
    const plain = this.get("plain");
    try {
      return view === "field" ? contours(plain) : distanceField(plain);
    } catch {
      return plain;
    }
  }
}
