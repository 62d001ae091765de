import { randomSource } from "./seeded.js";

/**
 * Random path data in a box of 100, with every command in both cases, and each subpath as a fine polyline. The polylines
 * are traced from the commands' own definitions.
 */
export function randomPath(seed, { commands = 6, subpaths = 2, closes = 1, steps = 600 } = {}) {
  const random = randomSource(seed);
  const point = () => [0, 1].map(() => Math.round(50 + random() * 900) / 10);
  const trace = (at) => Array.from({ length: steps }, (_, step) => at((step + 1) / steps));
  const weighted = (points, weights) =>
    [0, 1].map((axis) => points.reduce((sum, p, at) => sum + p[axis] * weights[at], 0));
  let [d, pen] = ["", [0, 0]];
  function write(letter, before, points, axes = [0, 1]) {
    const isRelative = random() < 0.5;
    const numbers = points.flatMap((p) => axes.map((axis) => p[axis] - (isRelative ? pen[axis] : 0)));
    d += (isRelative ? letter.toLowerCase() : letter) + [...before, ...numbers].join(" ");
    pen = points.at(-1);
  }
  const lines = Array.from({ length: subpaths }, () => {
    write("M", [], [point()]);
    const line = [pen];
    let last = { kind: "", control: pen };
    for (let count = 0; count < commands; count++) {
      const [letter, from] = ["LHVCSQTA"[Math.floor(random() * 8)], pen];
      const kind = { C: "cubic", S: "cubic", Q: "quadratic", T: "quadratic" }[letter];
      const mirrored = last.kind === kind ? weighted([from, last.control], [2, -1]) : from;
      const [first, second] = ["ST".includes(letter) ? mirrored : point(), point()];
      let to = point();
      if (kind === "cubic") {
        write(letter, [], letter === "C" ? [first, second, to] : [second, to]);
        line.push(
          ...trace((t) =>
            weighted([from, first, second, to], [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3]),
          ),
        );
      } else if (kind) {
        write(letter, [], letter === "Q" ? [first, to] : [to]);
        line.push(...trace((t) => weighted([from, first, to], [(1 - t) ** 2, 2 * t * (1 - t), t * t])));
      } else if (letter === "A") {
        const [rx, ry, tilt, start, sweep] = [
          4 + random() * 14,
          4 + random() * 14,
          random() * 3,
          random() * 6,
          random() * 11 - 5.5,
        ];
        const axes = [
          [rx * Math.cos(tilt), rx * Math.sin(tilt)],
          [-ry * Math.sin(tilt), ry * Math.cos(tilt)],
        ];
        const at = (t) =>
          weighted(
            [from, ...axes],
            [1, Math.cos(start + sweep * t) - Math.cos(start), Math.sin(start + sweep * t) - Math.sin(start)],
          );
        write("A", [rx, ry, (tilt * 180) / Math.PI, Number(Math.abs(sweep) > Math.PI), Number(sweep > 0)], [at(1)]);
        line.push(...trace(at));
      } else {
        to = { L: to, H: [to[0], from[1]], V: [from[0], to[1]] }[letter];
        write(letter, [], [to], { L: [0, 1], H: [0], V: [1] }[letter]);
        line.push(to);
      }
      last = { kind, control: kind === "cubic" ? second : first };
    }
    if (random() >= closes) return line;
    [d, pen] = [`${d}Z`, line[0]];
    return [...line, pen];
  });
  return { d, lines: lines.map((line) => line.map(([x, y]) => [x / 50 - 1, 1 - y / 50])) };
}

export const VIEW = { viewBox: [0, 0, 100, 100] };

export const segmentsOf = (lines) => lines.flatMap((line) => line.slice(1).map((end, at) => [line[at], end]));

/** The nearest point of a segment. */
function footOn([[ax, ay], [bx, by]], [x, y]) {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
  const t = Math.min(Math.max(share, 0), 1);
  return [ax + t * (bx - ax), ay + t * (by - ay)];
}

export function distanceToSegments(segments, p) {
  let least = Infinity;
  for (const segment of segments) {
    const [x, y] = footOn(segment, p);
    least = Math.min(least, (x - p[0]) ** 2 + (y - p[1]) ** 2);
  }
  return Math.sqrt(least);
}

/** By the angle through which the outline turns about the point. */
export function windingAbout(segments, [x, y]) {
  let angle = 0;
  for (const [[ax, ay], [bx, by]] of segments)
    angle += Math.atan2((ax - x) * (by - y) - (ay - y) * (bx - x), (ax - x) * (bx - x) + (ay - y) * (by - y));
  return Math.round(angle / 2 / Math.PI);
}

/** The points of a closed, wavy ring. */
export const wavyRing = (count) =>
  Array.from({ length: count }, (_, at) => {
    const angle = (at / count) * 2 * Math.PI;
    const radius = 0.65 + 0.2 * Math.sin(7 * angle) + 0.04 * Math.sin(Math.floor(count / 12) * angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });

const WORDS = "Sphinx of black quartz, judge my vow! Five waffles at €12.50 for AVATAR’s naïve café office.";

/** Lines of 50 characters. */
export const paragraph = (lines) =>
  Array.from({ length: lines }, (_, at) =>
    WORDS.repeat(2)
      .slice((at * 17) % 80)
      .trim()
      .slice(0, 50)
      .trim(),
  ).join("\n");
