import { type CommandA, type SVGCommand, SVGPathData, SVGPathDataParser } from "svg-pathdata";
import { LIMITS } from "../../language/index.js";
import { gapBetween, type Point } from "./arc.js";
import type { Curve, Subpath } from "./fit.js";

/** The curve with these control points, by de Casteljau's steps. Its ends are the very points that it was given. */
function bezier(...points: Point[]): Curve {
  const values = points.map(([x]) => x);
  const along = (axis: number, t: number): number => {
    for (let at = 0; at < points.length; at++) values[at] = points[at][axis];
    for (let count = values.length - 1; count > 0; count--)
      for (let at = 0; at < count; at++) values[at] += (values[at + 1] - values[at]) * t;
    return values[0];
  };
  return (t) => (t === 1 ? points[points.length - 1] : [along(0, t), along(1, t)]);
}

/** By the SVG specification's notes on implementing arcs, worked on the unit circle. */
function ellipticalArc(from: Point, { rX, rY, xRot, lArcFlag, sweepFlag, x, y }: CommandA): Curve {
  const to: Point = [x, y];
  if (rX === 0 || rY === 0 || gapBetween(from, to) === 0) return bezier(from, to);
  const [cos, sin] = [Math.cos((xRot * Math.PI) / 180), Math.sin((xRot * Math.PI) / 180)];
  const [runX, runY] = [x - from[0], y - from[1]];
  const chord = [(cos * runX + sin * runY) / rX, (cos * runY - sin * runX) / rY];
  const half = Math.hypot(...chord) / 2;
  const growth = Math.max(half, 1);
  const small = Math.asin(half / growth);
  const halfTurn = (lArcFlag ? Math.PI - small : small) * (sweepFlag ? 1 : -1);
  const leaving = Math.atan2(chord[1], chord[0]) - halfTurn;
  return (t) => {
    if (t === 1) return to;
    const [span, heading] = [2 * growth * Math.abs(Math.sin(halfTurn * t)), leaving + halfTurn * t];
    const [u, v] = [rX * span * Math.cos(heading), rY * span * Math.sin(heading)];
    return [from[0] + cos * u - sin * v, from[1] + sin * u + cos * v];
  };
}

/** Past this, a coordinate's square is no float32. */
const MOST_COORDINATE = 1e15;

function parse(subject: string, data: string): SVGCommand[] {
  const [parser, commands] = [new SVGPathDataParser(), [] as SVGCommand[]];
  let at = 0;
  try {
    // A character at a time, since the parser gives the place of only some mistakes.
    for (let checked = 0; at <= data.length; at++) {
      if (at < data.length) parser.parse(data[at], commands);
      else parser.finish(commands);
      if (commands.length > 0 && commands[0].type !== SVGPathData.MOVE_TO) throw new Error("It must start with M");
      for (; checked < commands.length; checked++)
        if (!Object.values(commands[checked]).every((value) => Math.abs(Number(value)) < MOST_COORDINATE))
          throw new Error(`A number is missing, or past ${MOST_COORDINATE.toExponential()}`);
      if (checked > LIMITS.pathCommands) throw new Error(`A path has at most ${LIMITS.pathCommands} commands`);
    }
  } catch (cause) {
    const near = JSON.stringify(data.slice(Math.max(at - 20, 0), at + 1));
    const reason = (cause as Error).message.replace(/ at index.*?(\.|$)|\.$/g, "");
    throw new SyntaxError(
      `${subject} is not SVG path data at character ${Math.min(at + 1, data.length)}, after ${near}. ${reason}.`,
      { cause },
    );
  }
  return commands;
}

/** The subpaths of SVG path data, in its own coordinates. */
export function readPathData(subject: string, data: string): Subpath[] {
  const subpaths: { curves: Curve[]; isClosed: boolean }[] = [];
  let [start, pen]: Point[] = [
    [0, 0],
    [0, 0],
  ];
  let isNew = true;
  function add(curve: Curve): void {
    if (isNew) subpaths.push({ curves: [], isClosed: false });
    subpaths[subpaths.length - 1].curves.push(curve);
    [pen, isNew] = [curve(1), false];
  }
  for (const command of new SVGPathData(parse(subject, data)).toAbs().normalizeST().commands) {
    const end: Point = ["x" in command ? command.x : pen[0], "y" in command ? command.y : pen[1]];
    if (command.type === SVGPathData.MOVE_TO) [start, pen, isNew] = [end, end, true];
    else if (command.type === SVGPathData.CLOSE_PATH) {
      add(bezier(pen, start));
      subpaths[subpaths.length - 1].isClosed = isNew = true;
    } else if (command.type === SVGPathData.ARC) add(ellipticalArc(pen, command));
    else if (command.type === SVGPathData.CURVE_TO)
      add(bezier(pen, [command.x1, command.y1], [command.x2, command.y2], end));
    else if (command.type === SVGPathData.QUAD_TO) add(bezier(pen, [command.x1, command.y1], end));
    else add(bezier(pen, end));
  }
  return subpaths;
}
