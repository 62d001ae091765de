import { vec2, vec4 } from "../expression/constructors.js";
import { type Bool, type Float, type Vec2, type Vec4, wrap } from "../expression/expr.js";
import { time, uv } from "../expression/inputs.js";
import { reciprocal } from "../expression/lanes.js";
import type { FloatLike, Vec2Like } from "../expression/likes.js";
import { type Handle, makeNode } from "../ir/node.js";
import type { FormatConstant } from "../ir/packing.js";
import { survey } from "../passes/survey.js";
import { type NoMore, refuseExtra } from "../validate/arity.js";
import { checkChoice, checkName, checkOptions, DESCRIPTION } from "../validate/check.js";
import { asCount, asCounts, asFloat, asVec2 } from "./arguments.js";
import { meanOverPixel } from "./footprint.js";

/** How a texture is read. */
export interface SampleOptions {
  /** `"linear"` (default) blends all the texels that a pixel spans, `"bilinear"` only the four nearest, and `"nearest"` takes one. */
  readonly filter?: "linear" | "bilinear" | "nearest";
  /** What lies outside 0..1; `"clamp"` by default. */
  readonly wrap?: "clamp" | "repeat" | "mirror";
}

/** How a sheet is cut into frames, which run left to right from the top left. */
export interface SheetOptions {
  /** A frame's [width, height] in texels. It need not divide the sheet. */
  readonly frameSize: Vec2Like | FloatLike;
  /** Frames in a row; by default as many as fit. */
  readonly columns?: FloatLike;
  /** Frames in all; by default as many as fit. */
  readonly frames?: FloatLike;
  /** Frames a second; 12 by default. */
  readonly rate?: FloatLike;
  /** The frame to show, in place of one that follows `time`. It wraps around. */
  readonly frame?: FloatLike;
}

/** This near to a texel's centre counts as on it, so that an image drawn at its own size keeps its bytes. */
const SNAP = 2 ** -10;

/** A time that is meant to start a frame may round to just before it. */
const FRAME_SLACK = 1 / 128;

const WRAPS = {
  clamp: (p: Vec2): Vec2 => p.clamp(0, 1),
  repeat: (p: Vec2): Vec2 => p.fract(),
  mirror: (p: Vec2): Vec2 => p.mul(0.5).add(0.5).fract().mul(2).sub(1).abs(),
};

/** An image that a picture can read. The filtering is done in the DSL, so it is exact like everything else. */
export class Texture {
  constructor(
    /** Its width and height in texels. */
    readonly size: Vec2,
    private readonly name: string,
    /** A texel as it is stored: bytes, or floats. */
    private readonly storedAt: (texel: Vec2) => Vec4,
  ) {}

  get [DESCRIPTION](): string {
    return "a texture (read it with .sample(uv))";
  }

  /** The colour at a point, by default `uv`: (0, 0) is the bottom left corner and (1, 1) the top right. */
  sample(at: Vec2Like = uv, options: SampleOptions = {}): Vec4 {
    const { filter = "linear", wrap: edge = "clamp" } = checkOptions("sample", options, ["filter", "wrap"]);
    const p = asVec2("sample: the point", at);
    checkChoice("sample: wrap", edge, ["clamp", "repeat", "mirror"]);
    const scale = this.constant("scale");
    if (checkChoice("sample: filter", filter, ["linear", "bilinear", "nearest"]) === "nearest")
      return this.storedAt(WRAPS[edge](p).mul(this.size).floor().min(this.size.sub(1))).mul(scale);
    const read = (point: Vec2): Vec4 => this.bilinear(point, edge);
    const mean = (filter === "linear" ? meanOverPixel(p, this.size, read) : read(p)).named("mean");
    return vec4(mean.rgb.mul(reciprocal(this.weightOf(mean.a.max(0)))), mean.a)
      .mul(scale)
      .clamp(this.constant("least"), this.constant("most"));
  }

  private constant(name: FormatConstant["name"]): Float {
    return wrap(makeNode("format", "float", [], { texture: this.name, name }));
  }

  private weightOf(alpha: Float): Float {
    return alpha.mul(this.constant("gain")).add(this.constant("trace"));
  }

  /** The blend of the four nearest texels as they are stored, with colour weighted by alpha. */
  private bilinear(p: Vec2, edge: keyof typeof WRAPS): Vec4 {
    const [place, last] = [WRAPS[edge](p).mul(this.size), this.size.sub(1)];
    const corner = place.sub(0.5).floor().named("corner");
    const past = place.sub(corner).sub(0.5).named("past");
    const share = past
      .mul(past.step(SNAP))
      .max(past.step(1 - SNAP))
      .clamp(0, 1)
      .named("share");
    const [low, high] = [corner, corner.add(1)].map((texel, at) => {
      const turns = edge === "repeat" ? texel.step(this.size).add(texel.step(0)).sub(1) : 0;
      return texel
        .sub(this.size.mul(turns))
        .clamp(0, last)
        .named(at ? "high" : "low");
    });
    // Colour is weighted by alpha, or the unseen colour of transparent texels would fringe every edge.
    const weighted = (x: Vec2, y: Vec2): Vec4 => {
      const stored = this.storedAt(vec2(x.x, y.y)).named("texel");
      return vec4(stored.rgb.mul(this.weightOf(stored.a)), stored.a).named("weighted");
    };
    const row = (y: Vec2): Vec4 => weighted(low, y).mix(weighted(high, y), share.x).named("row");
    return row(low).mix(row(high), share.y);
  }

  /** The current frame of a sprite sheet, as a texture of its own. No filter or wrap reaches into its neighbours. */
  sheet(options: SheetOptions): Texture {
    const {
      frameSize,
      columns,
      frames,
      rate = 12,
      frame,
    } = checkOptions("sheet", options, ["frameSize", "columns", "frames", "rate", "frame"]);
    const size = asCounts("sheet: frameSize", frameSize);
    // Halves keep a rough native quotient away from the whole numbers.
    const fitting = this.size.add(0.5).div(size).floor().max(1);
    const across = columns === undefined ? fitting.x : asCount("sheet: columns", columns, 1);
    const count = frames === undefined ? across.mul(fitting.y) : asCount("sheet: frames", frames, 1);
    const wanted = frame === undefined ? time.mul(asFloat("sheet: rate", rate)) : asFloat("sheet: frame", frame);
    const index = wanted.add(FRAME_SLACK).floor().add(0.5).mod(count).floor().add(0.5).named("frame");
    const row = index.div(across).floor();
    const origin = vec2(index.floor().sub(row.mul(across)).mul(size.x), this.size.y.sub(row.add(1).mul(size.y))).named(
      "origin",
    );
    return new Texture(size, this.name, (texel) => {
      const wished = texel.add(origin);
      const held = wished.clamp(0, this.size.sub(1));
      return held.equal(wished).select(this.storedAt(held), 0);
    });
  }
}

/**
 * An image that is given by name when the picture is drawn.
 *
 * @example
 * render(texture("photo").sample(uv), { width: 64, height: 64, textures: { photo } });
 */
export function texture(name: string, ...extra: NoMore): Texture {
  refuseExtra("texture", extra);
  checkName("texture: the name", name);
  return new Texture(wrap(makeNode("textureSize", "vec2", [], name, ["frame"])), name, (texel) =>
    wrap(makeNode("texel", "vec4", [texel.node], name, ["frame"])),
  );
}

/** Whether the textures that a value reads lie within 0..1, as is assumed until it is drawn. With none it gives nothing. */
export function readsUnitTextures({ node }: Handle): Bool | undefined {
  const names = [...survey([node]).textures];
  const tops = names.map((name) => wrap(makeNode("format", "float", [], { texture: name, name: "most" }, ["frame"])));
  return tops.length > 0 ? tops.reduce((a, b) => a.max(b)).lessThanEqual(1) : undefined;
}
