import { inRuns } from "../collections.js";
import { float, vec4 } from "../dsl/expression/constructors.js";
import type { Float, Vec4 } from "../dsl/expression/expr.js";
import { libraryFn } from "../dsl/expression/fn.js";
import { position } from "../dsl/expression/inputs.js";
import { minus } from "../dsl/expression/lanes.js";
import { pixelSize } from "../dsl/language/gradient.js";
import { loop } from "../dsl/language/loop.js";
import { lookUp, toColumns } from "../dsl/language/table.js";
import { arcsOf, type Box, boxOf } from "../dsl/library/paths/arc.js";
import { lipschitzOf, outlineFields } from "../dsl/library/paths/outlines.js";
import { fillCover } from "../dsl/library/sdf/paint.js";
import { leaf } from "../dsl/library/sdf/primitive.js";
import { stacked } from "../dsl/passes/painted.js";
import { HUGE } from "../dsl/semantics/finite.js";
import { LIMITS } from "../dsl/validate/limits.js";
import { type Flat, isColour } from "./paints.js";
import { unionOf } from "./regions.js";
import type { Fill, Group, Part } from "./scene.js";

/** How much each channel counts in a mask, by the CSS specification. */
export const LUMINANCE = [0.2125, 0.7154, 0.0721] as const;

/** With more parts than this in a row, those of one opaque colour that follow each other are drawn as one. */
const MOST_SEPARATE = 48;

/** A picture of more parts than that is far past the limit on iterations with true distances, and needs them only this near to an edge. */
const HORIZON = 0.02;

const isPlain = (part: Part | undefined): part is Fill & { paint: Flat } =>
  part !== undefined && "paint" in part && isColour(part.paint);

/** The same picture in fewer parts. */
function gathered(given: readonly Part[]): Part[] {
  const parts = given.map((part): Part => {
    if ("paint" in part) return part;
    const [inner, mask] = [gathered(part.parts), part.mask && { ...part.mask, parts: gathered(part.mask.parts) }];
    const [only] = inner;
    if (mask || inner.length > 1 || !isPlain(only)) return { ...part, parts: inner, mask };
    return { ...only, paint: only.paint.with(3, only.paint[3] * part.opacity) };
  });
  if (parts.length <= MOST_SEPARATE) return parts;
  const isSame = (a: Part, b: Part): boolean =>
    isPlain(a) && isPlain(b) && a.paint[3] === 1 && `${a.paint}` === `${b.paint}`;
  return inRuns(parts, isSame).map((run) =>
    run.length === 1 ? run[0] : { ...run[0], region: unionOf((run as Fill[]).map(({ region }) => region)) },
  );
}

const fillsIn = (parts: readonly Part[]): Fill[] =>
  parts.flatMap((part) => ("paint" in part ? part : fillsIn([...part.parts, ...(part.mask?.parts ?? [])])));

/** A scene as a colour. Its outlines share one table, and a run of flat fills is one loop. */
export function paintScene(scene: readonly Part[]): Vec4 {
  const whole = gathered(scene);
  const fills = fillsIn(whole);
  if (fills.length === 0) return vec4(0);
  if (fills.length > LIMITS.svgFills)
    throw new RangeError(
      `readSVG: the picture has ${fills.length} of at most ${LIMITS.svgFills} fills and strokes. Split the file, or use its shape.`,
    );
  const numbers = new Map(fills.map((fill, at) => [fill, at]));
  const [regions, horizon] = [fills.map(({ region }) => region), fills.length > MOST_SEPARATE ? HORIZON : Infinity];
  const field = outlineFields("artwork", regions, "nonzero", horizon);
  const lipschitz = () => lipschitzOf(arcsOf(regions.flat()), { horizon });
  const coverOf = libraryFn({ name: "partCover", role: "function", noun: "cover" }, ["float part"], (part) =>
    fillCover(leaf("field", "part", { distance: (p) => field(part, p), extent: () => HUGE, lipschitz })),
  );

  /** A pixel that is clear of a fill's box skips it. */
  function coverIn(part: Float, box: Vec4): Float {
    const outside = box.xy.sub(position).max(position.sub(box.zw)).named("outside");
    return outside.x.max(outside.y).lessThan(pixelSize()).select(coverOf(part), 0);
  }

  const boxIn = ({ region }: Fill): Box => boxOf(arcsOf(region));

  /** Colours are premultiplied until the end. */
  const over = (below: Vec4, colour: Vec4, cover: Float): Vec4 =>
    stacked(below.add(vec4(colour.rgb, 1).sub(below).mul(colour.a.mul(cover).named("share"))), colour, cover, below);

  function overRun(below: Vec4, run: readonly (Fill & { paint: Flat })[]): Vec4 {
    const table = toColumns(
      "fills",
      run.map((fill) => [...fill.paint, ...boxIn(fill), numbers.get(fill) as number]),
    );
    return loop(run.length, { light: below }, ({ light }, i) => {
      const row = table.map((column) => lookUp(column, i));
      return { light: over(light, vec4(row.slice(0, 4)), coverIn(row[8], vec4(row.slice(4, 8)))) };
    }).light;
  }

  function overGroup(below: Vec4, { parts, opacity, mask }: Group): Vec4 {
    const shown = mask ? (mask.isAlpha ? lightOf(mask.parts).a : lightOf(mask.parts).rgb.dot(LUMINANCE)) : float(1);
    const [light, share] = [lightOf(parts), shown.mul(opacity)];
    const top = light.mul(share).named("group");
    return stacked(top.add(below.mul(minus(1, top.a))), light, share, below);
  }

  function lightOf(parts: readonly Part[]): Vec4 {
    return inRuns(parts, (a, b) => isPlain(a) && isPlain(b)).reduce((below, run) => {
      const [first] = run;
      if (run.every(isPlain)) return overRun(below, run).named("light");
      if (!("paint" in first)) return overGroup(below, first).named("light");
      return over(below, vec4(first.paint), coverIn(float(numbers.get(first) as number), vec4(boxIn(first)))).named(
        "light",
      );
    }, vec4(0));
  }

  const light = lightOf(whole);
  const colour = vec4(light.rgb.div(light.a.max(1e-9)), light.a).clamp(0, 1);
  return stacked(colour.named("artwork"), light, float(1));
}
