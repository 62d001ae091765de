import { type Float, type Vec2, type Vec3, wrap } from "../../expression/expr.js";
import type { PictureLike } from "../../expression/likes.js";
import { Picture } from "../../expression/picture.js";
import { type Node, withArguments } from "../../ir/node.js";
import { fold, postOrder } from "../../ir/walk.js";
import { toPicture } from "../discard.js";
import { rightOf } from "./camera.js";

// For viewers, which have only a picture's graph.

/** Just short of straight up or down, where the picture would turn over. */
export const MOST_ELEVATION = 1.55;

const rootsOf = (picture: PictureLike): Node[] => {
  const { colour, keep } = toPicture("orbit: the picture", picture);
  return [colour.node, keep.node];
};

/** Where a viewpoint's eye is about its target, and the level axes that it turns in. */
function bearingOf(args: readonly Node[]) {
  const [, eye, target, given] = args.map(wrap<Vec3>);
  const [offset, up] = [eye.sub(target), given.normalize()];
  const right = rightOf(offset.normalize().neg(), up);
  const back = right.cross(up);
  return { target, right, up, back, reach: offset.length(), elevation: offset.dot(up).atan(offset.dot(back)) };
}

/** Whether a picture holds a solid under a camera. */
export const hasCamera = (picture: PictureLike): boolean =>
  postOrder(rootsOf(picture)).some(({ kind }) => kind === "viewpoint");

/** The radians by which each camera is above its target's horizon, from which a viewer knows how far it can turn. */
export const elevationsOf = (picture: PictureLike): Float[] =>
  postOrder(rootsOf(picture))
    .filter((node) => node.kind === "viewpoint" && node.data === "eye")
    .map(({ args }) => bearingOf(args).elevation);

/**
 * The same picture, with each camera turned about its target: to the right by `turn.x` radians, and up by `turn.y`. Then
 * both move forwards by `advance` times the distance between them.
 */
export function orbit(picture: PictureLike, turn: Vec2, advance: Float): Picture {
  function visit(node: Node, args: Node[]): Node {
    if (node.kind !== "viewpoint") return withArguments(node, args);
    const { target, right, up, back, reach, elevation } = bearingOf(args);
    const pitch = elevation.add(turn.y).clamp(-MOST_ELEVATION, MOST_ELEVATION);
    const level = back.mul(turn.x.cos()).add(right.mul(turn.x.sin()));
    const turned = level.mul(pitch.cos()).add(up.mul(pitch.sin())).mul(reach);
    return target.add(turned.mul(advance.neg().add(node.data === "eye" ? 1 : 0))).node;
  }
  const [colour, keep] = fold(rootsOf(picture), visit);
  return new Picture(wrap(colour), wrap(keep));
}
