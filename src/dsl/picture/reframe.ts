import { type Bool, type Float, type Vec2, wrap } from "../expression/expr.js";
import { Picture } from "../expression/picture.js";
import { type Handle, makeNode, type Node, withArguments } from "../ir/node.js";
import type { InputName } from "../ir/parts.js";
import { fold } from "../ir/walk.js";

/** A place for a picture to be drawn, as if it were the whole image. */
export interface Place {
  readonly uv: Vec2;
  /** Its size in pixels, which sets its aspect and the width of its antialiasing. */
  readonly resolution: Vec2;
  readonly mouse?: Vec2;
  readonly frontFacing?: Bool;
}

/** The same picture with its inputs replaced. Bodies are closed, so only the arguments of calls and loops change. */
export function reframe({ colour, keep }: Picture, place: Place): Picture {
  const { uv, resolution } = place;
  const position = uv
    .mul(2)
    .sub(1)
    .mul(resolution.div(resolution.x.min(resolution.y).max(1e-9)))
    .named("local");
  const inputs: Partial<Record<InputName, Handle>> = { ...place, position, fragCoord: uv.mul(resolution) };
  function visit(node: Node, args: Node[]): Node {
    if (node.kind === "input") return inputs[node.data]?.node ?? node;
    return withArguments(node, args);
  }
  const [newColour, newKeep] = fold([colour.node, keep.node], visit);
  return new Picture(wrap(newColour), wrap(newKeep));
}

/** Marks a picture as drawn in a place of its own. With no `measures`, its shapes are left out of the field. */
export function framed({ colour, keep }: Picture, ...measures: [] | [unit: Float, outside: Float]): Picture {
  const mark = ({ node }: Handle): Node =>
    makeNode("framed", node.type, [node, ...measures.map((each) => each.node)], undefined);
  return new Picture(wrap(mark(colour)), wrap(mark(keep)));
}
