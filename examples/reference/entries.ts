/** One entry of the picture reference. */
export interface Entry {
  /** Its name as a file or a link takes it, numbered if several entries share that. */
  readonly id: string;
  readonly group: string;
  /** What it shows, as it is written in code: `sdf.circle`, `.union`, `Solid.twist` or `palette`. */
  readonly name: string;
  /** The expression that matters. */
  readonly code: string;
  /** The whole picture, with that expression in it. */
  readonly picture: string;
}

/** Each line is one expression. Its name is the first call that `naming` finds. */
function group(title: string, lines: string, paint: (code: string) => string, naming = /^[\w.]+/): Omit<Entry, "id">[] {
  return lines
    .trim()
    .split(/\n\s*/)
    .map((code) => ({ group: title, name: naming.exec(code)?.[0] ?? code, code, picture: paint(code) }));
}

const asField = (code: string): string => `contours(${code})`;
const asIs = (code: string): string => code;
const asGraph = (code: string): string =>
  `sdf.custom((p) => p.y.sub(${code}).add(0.55)).fill("tomato").over("#dde3ee")`;
const METHOD = /(?<=^\w+)\.\w+/;
const withShapes = (code: string): string =>
  code
    .replace(/\ba\b/, "sdf.box(0.9).translate(-0.2, -0.2)")
    .replace(/\bb\b/, "sdf.circle(0.5).translate(0.25, 0.25)")
    .replace(/\bshape\b/, "sdf.heart(0.8)");

const asMarched = (code: string): string => `raymarch(${code}).over("#dde3ee")`;
const withSolids = (code: string): string =>
  code
    .replace(/\bblock\b/, 'sdf3.box(1).paint("teal")')
    .replace(/\bball\b/, 'sdf3.sphere(0.5).translate(0.4, 0.4, 0.3).paint("tomato")')
    .replace(/\bring\b/, "sdf3.torus(1, 0.4)")
    .replace(/\bbar\b/, "sdf3.box([0.5, 1.6, 0.5])");

const LISTED = [
  ...group(
    "Shapes",
    `sdf.circle(0.7)
    sdf.ellipse([0.8, 0.45])
    sdf.ring(0.6, 0.25)
    sdf.arc(0.6, 4, 0.2)
    sdf.ringSector(0.6, 4, 0.25)
    sdf.pie(0.75, 4.5)
    sdf.horseshoe(0.45, 3.6, 0.22, 0.5)
    sdf.cutDisc(0.75, -0.3)
    sdf.moon(0.7, 0.6, 0.35)
    sdf.vesica([0.8, 1.5])
    sdf.egg([1.05, 1.45])
    sdf.droplet([0.95, 1.5])
    sdf.path("M2 8C2 1 9 1 10 6C11 1 18 1 18 8Q18 13 10 18Q2 13 2 8ZM7 8H13L10 13Z", { viewBox: [0, 0, 20, 20], fillRule: "evenodd" })
    sdf.arch([1, 1.4])
    sdf.box([1.4, 1], [0.4, 0, 0.2, 0])
    sdf.chamferBox([1.4, 1], 0.25)
    sdf.orientedBox([-0.5, -0.4], [0.5, 0.4], 0.5)
    sdf.rhombus([1.1, 1.5])
    sdf.kite(1, 0.4, 0.8)
    sdf.trapezoid(1.5, 0.7, 1)
    sdf.parallelogram([1, 0.9], 0.5)
    sdf.triangle([-0.7, -0.5], [0.7, -0.2], [0, 0.7])
    sdf.equilateralTriangle(0.8)
    sdf.isoscelesTriangle([0.9, 1.4])
    sdf.rightTriangle([1.3, 1.1])
    sdf.regularPolygon(5, 0.75)
    sdf.hexagon(0.75)
    sdf.polygon([[-0.7, -0.6], [0, -0.2], [0.7, -0.6], [0, 0.7]])
    sdf.arcPolygon([[-0.6, -0.4, -0.4], [0.6, -0.4], [0.4, 0.3, 1], [-0.4, 0.3]])
    sdf.stairs([1.3, 1.3], 4)
    sdf.star(5, 0.8)
    sdf.sparkle(4, 0.85)
    sdf.flower(6, 0.8)
    sdf.gear(9, 0.78, 0.2)
    sdf.heart(1.5)
    sdf.shield([1.1, 1.5])
    sdf.cross(1.5, 0.45)
    sdf.x(1.6, 0.35)
    sdf.chevron([1.4, 1.1], 0.5)
    sdf.arrow([-0.7, -0.3], [0.7, 0.3], 0.25)
    sdf.capsule([-0.45, -0.3], [0.45, 0.3], 0.3)
    sdf.unevenCapsule([-0.3, -0.2], [0.55, 0.4], 0.45, 0.15)
    sdf.segment([-0.6, -0.4], [0.6, 0.4])
    sdf.ray([-0.3, -0.2], [0.6, 0.4])
    sdf.line([-0.6, -0.4], [0.6, 0.4])
    sdf.polyline([[-0.7, 0], [-0.2, -0.5], [0.7, 0.5]])
    sdf.bezier([-0.7, -0.5], [0.1, 1.6], [0.7, -0.5])
    sdf.zigzag(0.8, 0.25)
    sdf.parabola(2)
    sdf.halfPlane([1, 2], 0.1)
    sdf.custom((p) => p.y.sub(p.x.mul(4).sin().mul(0.3)))`,
    asField,
  ),
  ...group(
    "Combining",
    `${["union", "subtract", "intersect", "xor"]
      .flatMap((name) =>
        ["", ", { smooth: 0.3 }", ", { chamfer: 0.2 }", ", { round: 0.2 }", ", { stairs: 0.3 }"].map(
          (join) => `a.${name}(b${join})`,
        ),
      )
      .join("\n")}
    a.morph(b, 0.5)
    shape.offset(0.3)
    shape.outline(0.15)
    shape.onion(0.06, 3)
    shape.invert()`,
    (code) => asField(withShapes(code)),
    METHOD,
  ),
  ...group(
    "Transforms",
    `shape.translate(0.4, 0.3)
    shape.rotate(0.6)
    shape.scale(2, 1)
    shape.fit([1.8, 1.8])
    b.mirrorX()
    b.mirrorY()
    b.mirror(-0.8)
    shape.elongate(0.7, 0.3)
    a.bend(1)
    a.warp((p) => noise.warp(noise.perlin, p.mul(2)).div(2))
    b.displace((p) => p.x.mul(20).sin().mul(0.04))`,
    (code) => asField(withShapes(code)),
    METHOD,
  ),
  ...group(
    "Many shapes",
    `sdf.union([sdf.circle(0.4), sdf.cross(1.5, 0.2), sdf.x(1.2, 0.1)])
    sdf.unionOf([[-0.4, -0.2, 0.4], [0.4, 0.3, 0.3]], ([x, y, r]) => sdf.circle(r).translate(x, y), { smooth: 0.6 })
    sdf.repeat(0.5, ({ random }) => sdf.box(0.3).rotate(random), { count: 3 })
    sdf.repeatBricks([0.7, 0.4], sdf.box([0.55, 0.25]))
    sdf.repeatHexagons(0.55, sdf.hexagon(0.24))
    sdf.repeatAround(7, sdf.vesica([0.25, 0.6]).translate(0, 0.55))`,
    asField,
  ),
  ...group(
    "Solids",
    `sdf3.sphere(1)
    sdf3.ellipsoid([1, 0.5, 0.7])
    sdf3.cutSphere(1, 0.1)
    sdf3.bowl(1, 0.1)
    sdf3.sphereSector(1, 1.6)
    sdf3.lens(2, 0.7)
    sdf3.egg(1.4, 2)
    sdf3.torus(1, 0.35)
    sdf3.torusArc(1, 0.25, 4.5)
    sdf3.link(0.5, 0.18, 0.9)
    sdf3.box([1.4, 1, 1], 0.1)
    sdf3.boxFrame([1.4, 1, 1], 0.1)
    sdf3.cylinder(0.7, 1.4, 0.08)
    sdf3.tube(0.7, 1.2, 0.15)
    sdf3.prism(6, 0.8, 1)
    sdf3.cone(0.8, 1.6)
    sdf3.cappedCone(0.9, 0.45, 1.3)
    sdf3.capsule([-0.5, -0.4, 0], [0.5, 0.4, 0], 0.4)
    sdf3.roundCone([0, 0, 0], [0.6, 0.9, 0], 0.6, 0.2)
    sdf3.rod([-0.6, -0.3, -0.3], [0.6, 0.4, 0.3], 0.3)
    sdf3.triangle([-1, 0, 0], [1, 0, 0.3], [0, 1.5, -0.3], 0.15)
    sdf3.pyramid(1.5, 1.3)
    sdf3.octahedron(1)
    sdf3.dodecahedron(1)
    sdf3.icosahedron(1)
    sdf3.plane([0, 1, 0], -0.5).union(sdf3.sphere(0.5))
    sdf3.gyroid(1.3, 0.06).intersect(sdf3.sphere(1))
    sdf3.custom((p) => p.abs().pow(4).dot([1, 1, 1]).pow(0.25).sub(0.8))
    sdf3.union([sdf3.torus(0.8, 0.2), sdf3.sphere(0.5)], { smooth: 0.3 })
    sdf3.unionOf([[0, 0.6], [0.85, 0.4], [1.4, 0.25]], ([y, r]) => sdf3.sphere(r).translate(0, y, 0))
    sdf3.repeat([1, 0, 1], ({ random }) => sdf3.box([0.7, random.mul(2).add(0.4), 0.7]), { count: 3 })
    sdf3.repeatAround(7, sdf3.cone(0.35, 1).translate(1, 0, 0))`,
    asMarched,
  ),
  ...group(
    "From shapes to solids",
    `shape.extrude(0.3, { bevel: 0.08 })
    shape.revolve()`,
    (code) => asMarched(withShapes(code)),
    METHOD,
  ),
  ...group(
    "Changing solids",
    `block.union(ball, { smooth: 0.3 })
    block.subtract(ball)
    block.displace((p) => noise.perlin(p.mul(3)).mul(0.25))
    bar.twist(2)
    ring.paint("#ffc65c", { metalness: 1, roughness: 0.25 })
    ball.shell(0.06).subtract(block.translate(0.9, 0.9, 0.8))`,
    (code) => asMarched(withSolids(code)),
    METHOD,
  ).map((entry) => ({ ...entry, name: `Solid${entry.name}` })),
  ...group(
    "Painting",
    `shape.fill("tomato")
    shape.stroke("tomato", 0.06)
    shape.shadow("black", { blur: 0.15 })
    shape.glow("tomato", 0.6)
    shape.mask()`,
    (code) => `${withShapes(code)}.over("#dde3ee")`,
    METHOD,
  ),
  ...group(
    "Colour",
    `linearGradient(position, [-1, 0], [1, 0], ["blue", "yellow"], { space: "oklab" })
    radialGradient(position, [0, 0], 1.2, ["gold", "tomato", "indigo"])
    conicGradient(position, [0, 0], 0, ["teal", "white", "teal"])
    palette(uv.y, [[0, "navy"], [0.5, "aqua"], [0.5, "khaki"], [1, "green"]])
    cosinePalette(uv.x)
    hsv(uv.x, uv.y, 1)
    oklch(uv.y, 0.12, uv.x)
    contours(position.x.mul(position.y), 0.2)`,
    asIs,
  ),
  ...group(
    "Noise",
    `noise.value(position.mul(4))
    noise.perlin(position.mul(4))
    noise.simplex(position.mul(3))
    noise.worley(position.mul(3))
    noise.worley(position.mul(3), { feature: "f2" })
    noise.worley(position.mul(3), { feature: "id" })
    noise.worley(position.mul(3), { feature: "border" })
    noise.perlin(uv.mul(8), { period: 4 })
    noise.perlin(position.x.mul(4)).step(uv.y)
    noise.perlin(vec4(uv.mul(4), cos(time), sin(time)), { period: [4, 4, 64, 64] })
    noise.fbm(noise.simplex, position.mul(1.5))
    noise.ridged(noise.perlin, position.mul(2))
    noise.turbulence(noise.simplex, position.mul(1.5))
    noise.warp(noise.simplex, position.mul(2)).pipe(noise.simplex)
    noise.curl(noise.perlin, position.mul(3)).length().mul(0.6)`,
    asIs,
  ),
  ...group(
    "Motion",
    `ease.inOutCubic(uv.x)
    ease.outExpo(uv.x)
    ease.inOutBack(uv.x)
    ease.outElastic(uv.x)
    ease.outBounce(uv.x)
    keyframes(uv.x, [[0.1, 0], [0.4, 1, ease.outCubic], [0.6, 1], [0.6, 0.5], [0.9, 0]])`,
    asGraph,
  ),
  ...group(
    "Layout",
    `px([24, 16])
    viewSize(8)`,
    (code) => `sdf.box(${code}).fill("tomato").over("#dde3ee")`,
  ),
  ...group(
    "Layout",
    `anchor("top left", 20)`,
    (code) => `sdf.circle(px(12)).translate(${code}).fill("tomato").over("#dde3ee")`,
  ),
  ...group(
    "Finishing",
    `dither(palette(uv.x, ["#101018", "#14141c"]))
    normalMap(sdf.star(5, 0.9).distance().neg().clamp(0, 0.15))`,
    asIs,
  ),
];

/** Everything that has a look of its own, for the manual and the playground. */
export const ENTRIES: readonly Entry[] = LISTED.map((entry) => {
  const twins = LISTED.filter(({ name }) => name === entry.name);
  const stem = entry.name
    .replace(/^\./, "shape.")
    .replace(/^Solid/, "solid")
    .replace(".", "-");
  return { ...entry, id: twins.length > 1 ? `${stem}-${twins.indexOf(entry) + 1}` : stem };
});

/** An entry as a file that a user could have written. `exported` is the list of the library's names. */
export function sourceOf({ picture }: Entry, exported: readonly string[]): string {
  const used = exported.filter((name) => new RegExp(`(?<![\\w."])${name}\\b(?!:)`).test(picture));
  return `import { ${used.join(", ")} } from "isoshade";\n\nexport default ${picture};\n`;
}
