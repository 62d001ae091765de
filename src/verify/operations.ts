import * as iso from "../index.js";

/** A value whose type is known only at run time, where the library checks it. */
export type Loose = iso.Vec4;

/** The library's functions by name. */
export const library = iso as unknown as Readonly<Record<string, (...args: unknown[]) => Loose>>;

interface Operation {
  readonly name: string;
  readonly types: readonly string[];
  apply(args: readonly Loose[], picks: readonly number[]): iso.Handle;
}

// Argument types of each public operation. T is a float or a vector, S is that or a float, and A is any type.
const GROUPS = {
  T: `neg abs sign floor ceil trunc round roundEven fract sqrt inversesqrt exp exp2 log log2 radians degrees sin cos tan
      asin acos atan sinh cosh tanh asinh acosh atanh length normalize hash`,
  "S S": "add sub mul div min max mod pow atan step tile tileIndex",
  "S S S": "clamp mix smoothstep",
  "T T": "dot distance reflect",
  "T T T": "faceforward",
  "T T float": "refract",
  "T float": "hash",
  "A A": "equal notEqual",
  "bool A A": "select",
  "float float": "lessThan lessThanEqual greaterThan greaterThanEqual vec2",
  "bool bool": "and or",
  bool: "not float",
  float: "bool vec3 mat2 mat3",
  "vec3 vec3": "cross outerProduct",
  "vec3 vec3 vec3": "mat3",
  vec3: "hsvToRgb rgbToHsv srgbToLinear linearToSrgb rgbToOklab oklabToRgb",
  "float vec3 vec3": "cosinePalette",
  "vec2 vec2": "outerProduct mat2 vec4",
  "mat2 mat2": "add sub mul div matrixCompMult",
  "mat2 vec2": "mul",
  "vec2 mat2": "mul",
  "mat2 float": "mul",
  mat2: "neg transpose determinant inverse",
  "mat3 mat3": "add mul div matrixCompMult",
  "mat3 vec3": "mul",
  "vec3 mat3": "mul",
  mat3: "neg transpose determinant inverse",
  "vec2 float": "rotate2d vec3",
  "float vec3": "vec4",
  vec2: "angle sinHash fractHash",
  "float float float": "band hsv oklch",
  "vec2 float float float float": "rect",
  "vec2 vec2 float float": "circle",
};

const swizzle = (v: Loose, picks: readonly number[]): Loose =>
  v[picks.map((pick) => "xyzw"[pick % Number(v.type[3])]).join("") as "xyzw"];

const operation = (name: string, types: string, apply: Operation["apply"]): Operation => ({
  name,
  types: types.split(" "),
  apply,
});

/** Every public operation, as a function of its arguments and some spare choices. */
export const OPERATIONS: readonly Operation[] = [
  ...Object.entries(GROUPS).flatMap(([types, names]) =>
    names.split(/\s+/).map((name) => operation(name, types, (args) => library[name](...args))),
  ),
  operation("remap", "T float float float float", ([v, a, b, c, d]) => library.remap(v, [a, b], [c, d])),
  operation("palette", "float vec4 float vec3", ([t, a, at, b], [pick]) =>
    library.palette(
      t,
      [
        [0, a],
        [at, b],
      ],
      { space: ["srgb", "linear", "oklab"][pick % 3] },
    ),
  ),
  operation("linearGradient", "vec2 vec2 vec2 vec4", ([p, a, b, ink]) => library.linearGradient(p, a, b, [ink, "red"])),
  ...["radialGradient", "conicGradient"].map((name) =>
    operation(name, "vec2 vec2 float vec4", ([p, c, x, ink]) => library[name](p, c, x, ["blue", ink])),
  ),
  operation("gradient", "vec2 float", ([v, x]) => {
    const p = library.add(v, iso.uv).add(x);
    return library.gradient(p.x.mul(x).sin().mul(p.length()), p);
  }),
  operation("pick", "float A A A", ([index, ...list]) => library.pick(index, list)),
  ...[1, 3].map((size) =>
    operation("pick", "float", ([index], picks) =>
      library.pick(
        index,
        picks.map((pick) => (size === 1 ? pick / 7 - 50 : [pick / 3, 1e-3 * pick, 0.1 + pick / 4e4])),
      ),
    ),
  ),
  operation(
    "pick",
    "float vec4 float",
    ([index, a, least]) => iso.pick(index.x, [iso.alphaTest(a, least.x), "red", a.wzyx]).flattened,
  ),
  operation("rotate2d", "vec2", ([p], [pick]) => iso.rotate2d(p as never, ((pick % 9) - 4) * (Math.PI / 2))),
  operation("loop", "float float", ([start, end]) =>
    iso.loop(12, start.x, (x, i) => x.mul(1.5).add(i), { until: (x) => x.greaterThan(end.x) }),
  ),
  operation("fn", "vec2 mat3", ([p, m]) => {
    const split = iso.fn("split", ["vec2 p", "mat3 m"], (q, n) => ({
      moved: n.mul(iso.vec3(q, 1)),
      isLeft: q.x.lessThan(0),
      twice: n.add(n),
    }));
    const { moved, isLeft, twice } = split(p as never, m as never);
    return isLeft.select(moved, twice.mul(moved));
  }),
  operation("cycle", "float", ([x], [pick]) => iso.cycle(pick / 97 + 0.01).add(x)),
  operation("contours", "float float", ([x, step]) => library.contours(x, step)),
  operation("over", "vec4 vec4", ([a, b]) => a.over(b)),
  operation("fill", "float vec3", ([mask, colour]) => iso.float(mask.x).fill(colour)),
  operation("alphaTest", "vec4 float vec3", ([a, least, b]) => iso.alphaTest(a, least.x).over(b).flattened),
  ...["vec2", "vec3", "vec4"].map((type) =>
    operation("swizzle", type, ([v], picks) => swizzle(v, picks.slice(1, 2 + (picks[0] % 4)))),
  ),
];

/** The operations that drivers are most tempted to fuse and regroup, which get a larger share. */
export const ARITHMETIC = OPERATIONS.filter(({ name, types }) => types[0] === "S" && /^(add|sub|mul|div)$/.test(name));
