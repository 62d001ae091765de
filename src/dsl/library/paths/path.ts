import {
  asFloat,
  asSize,
  checkChoice,
  checkFinite,
  checkOptions,
  type Float,
  type FloatLike,
  float,
  foldedIfConstant,
  type Lipschitz,
  type NoMore,
  numbersIn,
  once,
  type Paint,
  refuseExtra,
  reject,
  toNode,
  type Vec2,
  type Vec4,
} from "../../language/index.js";
import { FAR } from "../sdf/edges.js";
import { leaf } from "../sdf/primitive.js";
import { Shape } from "../sdf/shape.js";
import { LEAST_SCALE } from "../sdf/steps.js";
import type { ShapeTree } from "../sdf/tree.js";
import { arcsOf, type Contour } from "./arc.js";
import { courseOf, lengthAlong } from "./course.js";
import { lipschitzOf, outlineGeometry } from "./outlines.js";
import { CAPS, JOINS, type Pen, type PenOptions, reachOfPen } from "./pen.js";
import { type Showing, walkedDistance } from "./walk.js";

/** A move of a shape, and those that come before it. It is a list, so that thousands of moves need no deep stack. */
interface Placement {
  readonly move: (shape: Shape) => Shape;
  readonly before?: Placement;
}

/** What a path is made from. Each part is worked out when it is first needed. */
export interface Drawing {
  readonly name: string;
  /** The length of one unit of its contours, once they are placed. */
  readonly unit: Float;
  /** Takes a shape from where its contours are to where it is drawn. */
  readonly place?: Placement;
  /** The contours that `trim` and `dash` go along. */
  readonly written: () => readonly Contour[];
  /** The edge of what it fills. */
  readonly boundary: () => readonly Contour[];
  /** What a stroke follows, if that is not the boundary. */
  readonly stroked?: () => readonly Contour[];
}

/** Each dash of a pattern is worked out for each arc. */
const MOST_DASHES = 16;

/** A walk finds its place on an arc by an angle, which is this many times rougher than a filled path's distance. */
const WALKING_ERROR = 16;

function toPen(caller: string, halfWidth: Float, options: PenOptions): Pen {
  const {
    cap = "round",
    join = "round",
    miterLimit = 4,
  } = checkOptions(caller, options, ["cap", "join", "miterLimit"]);
  if (checkFinite(`${caller}: miterLimit`, miterLimit) < 1) reject(`${caller}: miterLimit`, "1 or more", miterLimit);
  return {
    halfWidth,
    miterLimit,
    cap: checkChoice(`${caller}: cap`, cap, CAPS),
    join: checkChoice(`${caller}: join`, join, JOINS),
  };
}

const isRound = ({ cap, join }: Pen): boolean => cap === "round" && join === "round";

/** The mark that a pen leaves along what shows of some contours. Its bounds are those of them all. */
function walked({ name }: Drawing, contours: () => readonly Contour[], showing: Showing, pen: Pen): ShapeTree {
  const course = once(() => courseOf(name, contours()));
  const { extent } = outlineGeometry(name, contours, "none");
  const distance = (p: Vec2): Float => (contours().length > 0 ? walkedDistance(p, course(), showing, pen) : float(FAR));
  function lipschitz(): Lipschitz | undefined {
    // Behind an arc's centre, the dash that is taken may not be the nearest.
    if (showing.dashes) return undefined;
    // With flat caps or pointed joins the field may jump, but stays within the pen's reach below the line's distance.
    const half = isRound(pen) ? 0 : numbersIn(foldedIfConstant(pen.halfWidth))?.[0];
    if (half === undefined) return undefined;
    return lipschitzOf(arcsOf(contours()), { roughness: WALKING_ERROR, jump: half * reachOfPen(pen) });
  }
  return leaf("field", name, { distance, extent: (u) => pen.halfWidth.mul(reachOfPen(pen)).add(extent(u)), lipschitz });
}

function filled({ name, boundary, stroked }: Drawing): ShapeTree {
  const lines = stroked && once(() => leaf("field", `${name}Line`, outlineGeometry(`${name}Line`, stroked, "none")));
  return { ...leaf("field", name, outlineGeometry(name, boundary, "nonzero")), lines };
}

function placedShape({ place }: Drawing, tree: ShapeTree): Shape {
  const moves: Placement["move"][] = [];
  for (let last = place; last; last = last.before) moves.push(last.move);
  return moves.reduceRight((shape, move) => move(shape), new Shape(tree));
}

/** A shape that is made of lines and curves, and can be drawn along them. */
export class Path extends Shape {
  constructor(
    /** @internal */
    private readonly drawing: Drawing,
    /** @internal */
    private readonly showing?: Showing,
    tree = placedShape(
      drawing,
      showing ? walked(drawing, drawing.written, showing, toPen("path", float(0), {})) : filled(drawing),
    ).tree,
  ) {
    super(tree);
  }

  private moved(move: Placement["move"], factor: FloatLike = 1): Path {
    const { drawing, showing, tree } = this;
    const place = { move, before: drawing.place };
    return new Path({ ...drawing, place, unit: drawing.unit.mul(factor) }, showing, move(new Shape(tree)).tree);
  }

  override translate(...by: Parameters<Shape["translate"]>): Path {
    return this.moved((shape) => shape.translate(...by));
  }

  override rotate(...angle: Parameters<Shape["rotate"]>): Path {
    return this.moved((shape) => shape.rotate(...angle));
  }

  override scale(factor: FloatLike): Path;
  override scale(...by: Parameters<Shape["scale"]>): Shape;
  override scale(...by: Parameters<Shape["scale"]>): Shape {
    if (by.length !== 1 || toNode("scale: the factor", by[0]).type !== "float") return super.scale(...by);
    const factor = asFloat("scale: the factor", by[0])
      .abs()
      .max(numbersIn(float(by[0] as FloatLike))?.[0] ? 0 : LEAST_SCALE);
    return this.moved((shape) => shape.scale(...by), factor);
  }

  /** The length of all its subpaths, before any `trim`. */
  get arcLength(): Float {
    return this.drawing.unit.mul(lengthAlong(this.drawing.written()));
  }

  /** The part between two shares of its length, from 0 to 1, through each subpath in turn. It has no inside: stroke it. */
  trim(from: FloatLike, to: FloatLike, ...extra: NoMore): Path {
    refuseExtra("trim", extra);
    const earlier = this.showing?.trim;
    const [start, end] = [asFloat("trim: from", from), asFloat("trim: to", to)].map((share) =>
      earlier ? earlier[0].mix(earlier[1].max(earlier[0]), share.clamp(0, 1)) : share.clamp(0, 1),
    );
    return new Path(this.drawing, { ...this.showing, trim: [start, end] });
  }

  /** Dashes and gaps of these lengths in turn. Each subpath starts `offset` into them. It has no inside: stroke it. */
  dash(pattern: readonly FloatLike[], offset: FloatLike = 0, ...extra: NoMore): Path {
    refuseExtra("dash", extra);
    if (!Array.isArray(pattern) || pattern.length < 1 || pattern.length > MOST_DASHES)
      reject("dash: the pattern", `an array of 1 to ${MOST_DASHES} lengths, as in [0.1, 0.05]`, pattern);
    if (this.showing?.dashes)
      throw new TypeError("dash: the path is dashed already. Give all the lengths in one pattern.");
    const { unit } = this.drawing;
    const lengths = Array.from(pattern, (length, at) => asSize(`dash: pattern[${at}]`, length).div(unit));
    const dashes = {
      pattern: lengths.length % 2 ? [...lengths, ...lengths] : lengths,
      offset: asFloat("dash: the offset", offset).div(unit),
    };
    return new Path(this.drawing, { ...this.showing, dashes });
  }

  /** A band of this width along it, with SVG's caps and joins. */
  override outline(width: FloatLike, options: PenOptions = {}): Shape {
    const { drawing, showing } = this;
    const pen = toPen("outline", asSize("outline: the width", width).mul(0.5).div(drawing.unit), options);
    if (isRound(pen)) return super.outline(width);
    return placedShape(
      drawing,
      walked(drawing, showing ? drawing.written : (drawing.stroked ?? drawing.boundary), showing ?? {}, pen),
    );
  }

  /** Paints a line along it, 0.02 wide by default, with SVG's caps and joins. */
  override stroke(paint: Paint, width: FloatLike = 0.02, options: PenOptions = {}): Vec4 {
    const isPlain = isRound(toPen("stroke", asSize("stroke: the width", width), options));
    return isPlain ? super.stroke(paint, width) : this.outline(width, options).fill(paint);
  }
}
