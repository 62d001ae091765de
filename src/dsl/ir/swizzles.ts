import { indices } from "../../collections.js";
import { makeNode, type Node } from "./node.js";
import { columnLanes, laneCount, numericType } from "./types.js";

/** Every swizzle's name and every index, with the components that it picks. */
export function allSwizzles(): [name: string, lanes: number[]][] {
  const byIndex = indices(4).map((lane): [string, number[]] => [`${lane}`, [lane]]);
  const byLetter = ["xyzw", "rgba"].flatMap((letters) => {
    const picks = [[0], [1], [2], [3]];
    for (const pick of picks) if (pick.length < 4) picks.push(...[0, 1, 2, 3].map((lane) => [...pick, lane]));
    return picks.map((lanes): [string, number[]] => [lanes.map((lane) => letters[lane]).join(""), lanes]);
  });
  return [...byIndex, ...byLetter];
}

/** Picks components. A float has one, and those of a matrix run column by column. */
export function swizzleNode(source: Node, lanes: readonly number[], name?: string): Node {
  if (name && source.type === "mat3")
    throw new TypeError(`A mat3 has no .${name}. Its first column is m.mul([1, 0, 0]).`);
  if (source.type === "bool" || Math.max(...lanes) >= laneCount(source.type)) {
    throw new TypeError(`A ${source.type} has no .${name}. Build a wider vector first, as in vec4(v, 0, 1).`);
  }
  return makeNode("swizzle", numericType(lanes.length), [source], lanes);
}

export const componentNodes = (source: Node): Node[] =>
  indices(laneCount(source.type)).map((lane) => swizzleNode(source, [lane]));

export const columnNodes = (source: Node): Node[] =>
  columnLanes(source.type).map((lanes) => swizzleNode(source, lanes));
