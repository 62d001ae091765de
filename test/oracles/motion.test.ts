import { bake, ease, evaluate, fragCoord, gradient, keyframes, palette, param, time, toGLSL, uv, vec3 } from "isoshade";
import { describe, expect, it } from "vitest";

const { cos, sin, sqrt, PI } = Math;
const [PULL, WIDE_PULL] = [1.70158, 1.70158 * 1.525];

function landing(t) {
  if (t < 4 / 11) return 7.5625 * t * t;
  if (t < 8 / 11) return 7.5625 * (t - 6 / 11) ** 2 + 3 / 4;
  return t < 10 / 11 ? 7.5625 * (t - 9 / 11) ** 2 + 15 / 16 : 7.5625 * (t - 21 / 22) ** 2 + 63 / 64;
}

const powers = (family, n) => ({
  [`in${family}`]: (t) => t ** n,
  [`out${family}`]: (t) => 1 - (1 - t) ** n,
  [`inOut${family}`]: (t) => (t < 0.5 ? 2 ** (n - 1) * t ** n : 1 - (2 - 2 * t) ** n / 2),
});

/** Each curve in the form in which it is usually given, in doubles. */
const CURVES = {
  linear: (t) => t,
  ...powers("Quad", 2),
  ...powers("Cubic", 3),
  ...powers("Quart", 4),
  ...powers("Quint", 5),
  inSine: (t) => 1 - cos((t * PI) / 2),
  outSine: (t) => sin((t * PI) / 2),
  inOutSine: (t) => (1 - cos(t * PI)) / 2,
  inExpo: (t) => 1024 ** (t - 1),
  outExpo: (t) => 1 - 1024 ** -t,
  inOutExpo: (t) => (t < 0.5 ? 2 ** (20 * t - 11) : 1 - 2 ** (9 - 20 * t)),
  inCirc: (t) => 1 - sqrt(1 - t * t),
  outCirc: (t) => sqrt(t * (2 - t)),
  inOutCirc: (t) => (t < 0.5 ? 0.5 - sqrt(0.25 - t * t) : 0.5 + sqrt(0.25 - (1 - t) ** 2)),
  inBack: (t) => (PULL + 1) * t ** 3 - PULL * t ** 2,
  outBack: (t) => 1 + (PULL + 1) * (t - 1) ** 3 + PULL * (t - 1) ** 2,
  inOutBack: (t) =>
    t < 0.5
      ? 4 * (WIDE_PULL + 1) * t ** 3 - 2 * WIDE_PULL * t ** 2
      : 1 + 4 * (WIDE_PULL + 1) * (t - 1) ** 3 + 2 * WIDE_PULL * (t - 1) ** 2,
  inElastic: (t) => -(1024 ** (t - 1)) * sin(((10 * t - 10.75) * 2 * PI) / 3),
  outElastic: (t) => 1 + 1024 ** -t * sin(((10 * t - 0.75) * 2 * PI) / 3),
  inOutElastic: (t) => {
    const swing = sin(((20 * t - 11.125) * 2 * PI) / 4.5);
    return t < 0.5 ? -(2 ** (20 * t - 11)) * swing : 1 + 2 ** (9 - 20 * t) * swing;
  },
  inBounce: (t) => 1 - landing(1 - t),
  outBounce: landing,
  inOutBounce: (t) => (t < 0.5 ? 1 - landing(1 - 2 * t) : 1 + landing(2 * t - 1)) / 2,
};

/** The greatest gap between a function of a float and its oracle, at `count` points from `first` on. */
function worstGap(build, oracle, first, step, count) {
  const { data } = bake(build(fragCoord.x.floor().mul(step).add(first)), { width: count, height: 1 });
  return Math.max(...data.map((value, at) => Math.abs(value - oracle(first + at * step))));
}

describe("ease", () => {
  it("has an oracle for every curve", () => {
    expect(Object.keys(ease).sort()).toEqual(Object.keys(CURVES).sort());
  });

  it.each(Object.keys(CURVES))("%s is the usual curve, and exactly 0 and 1 from its ends outwards", (name) => {
    expect(worstGap(ease[name], CURVES[name], 1 / 512, 1 / 512, 511)).toBeLessThan(2e-6);
    const curve = ease[name](time);
    expect([-1e30, -0.5, 0, 1, 1.5, 1e30].map((at) => evaluate(curve, { time: at }) + 0)).toEqual([0, 0, 0, 1, 1, 1]);
  });

  it("is a function of its name in an export", () => {
    expect(toGLSL(ease.inOutCubic(time), { precision: "native" })).toContain("float easeInOutCubic(float t)");
  });
});

describe("keyframes", () => {
  const at = (keys, when, params?) => evaluate(keyframes(time, keys), { time: when, params });

  function byHand(keys, t) {
    const next = keys.findIndex(([when]) => when > t);
    if (next <= 0) return keys.at(next)[1];
    const [[start, from], [end, to, name = "linear"]] = keys.slice(next - 1);
    const share = (t - start) / (end - start);
    return share === 0 ? from : from + (to - from) * CURVES[name](share);
  }

  // Every fifth stretch is a jump.
  const namedKeys = (count) =>
    Array.from({ length: count }, (_, n) => [
      (n - Math.floor((n + 2) / 5)) * 0.75,
      sin(n * n + 1),
      n % 3 ? Object.keys(CURVES)[(n * 7) % 31] : undefined,
    ]);

  it.each([1, 2, 3, 4, 16, 17, 18, 19, 200])("follows %i keys, with their eases and jumps", (count) => {
    const named = namedKeys(count);
    const keys = named.map(([when, value, name]) => (name ? [when, value, ease[name]] : [when, value]));
    expect(
      worstGap(
        (t) => keyframes(t, keys),
        (t) => byHand(named, t),
        -1,
        1 / 16,
        12 * count + 32,
      ),
    ).toBeLessThan(1e-5);
  });

  it("is exactly a key's value at its time and outside the keys, whatever the ease", () => {
    const astray = (t) => t.mul(0.5).add(0.2);
    const keys = [
      [0.1, 1e6],
      [0.3, 0.7, astray],
      [0.7, -0.1, astray],
    ];
    expect([-9, 0.1, 0.3, 0.7, 9].map((when) => at(keys, when))).toEqual([1e6, 1e6, 0.7, -0.1, -0.1].map(Math.fround));
  });

  it("holds a value that two keys share exactly", () => {
    const held = keyframes(uv.x, [
      [0, 3],
      [1, 3, ease.inSine],
    ]);
    expect(new Set(bake(held, { width: 999, height: 1 }).data)).toEqual(new Set([3]));
  });

  it("jumps at the first and the last key too", () => {
    const keys = [
      [1, 10],
      [1, 20],
      [2, 30],
      [2, 40],
    ];
    expect([0.5, 1, 1.5, 2].map((when) => at(keys, when))).toEqual([10, 20, 25, 40]);
    expect([0.5, 1].map((when) => at(keys.slice(0, 2), when))).toEqual([10, 20]);
  });

  it("takes vectors, and expressions for values and times", () => {
    const keys = [
      [0, 0],
      [param("middle", 2), [param("x", 4), 8]],
      [4, [0, time]],
    ];
    expect([at(keys, 1), at(keys, 3), at(keys, 5)]).toEqual([
      [2, 4],
      [2, 5.5],
      [0, 5],
    ]);
    expect([at(keys, 4, { middle: 8 }), at(keys, 8, { middle: 8 })]).toEqual([
      [2, 4],
      [0, 8],
    ]);
  });

  it("blends colours by their alpha, as palette does, and other vec4s by component", () => {
    const stops = [
      [0, "transparent"],
      [1, "#ff800080"],
      [2, vec3(0, 0, 1)],
      [3, 0.5],
    ];
    for (const when of [0.25, 1.5, 2.75])
      expect(at(stops, when)).toEqual(evaluate(palette(when, stops)).map((each) => expect.closeTo(each, 6)));
    expect(
      at(
        [
          [0, "red"],
          [1, "transparent"],
        ],
        0.5,
      ),
    ).toEqual([1, 0, 0, 0.5]);
    expect(
      at(
        [
          [0, param("a", "red")],
          [1, param("b", "transparent")],
        ],
        0.5,
      ),
    ).toEqual([1, 0, 0, 0.5]);
    expect(
      at(
        [
          [0, [1, 0, 0, 1]],
          [1, [0, 0, 0, 0]],
        ],
        0.5,
      ),
    ).toEqual([0.5, 0, 0, 0.5]);
  });

  it("keeps a colour in range when its ease overshoots", () => {
    const colour = keyframes(uv.x, [
      [0, "transparent"],
      [1, "gold", ease.inOutElastic],
    ]);
    expect(bake(colour, { width: 64, height: 1 }).data.every((value) => value >= 0 && value <= 1)).toBe(true);
  });

  it("has the slope of its stretch", () => {
    expect(
      evaluate(
        gradient(
          keyframes(time, [
            [0, 0],
            [1, 1],
            [3, 9],
          ]),
          time,
        ),
        { time: 2 },
      ),
    ).toBe(4);
  });

  it("exports 200 keys as a table and a few lines", () => {
    const keys = Array.from({ length: 200 }, (_, n) => [n, sin(n), ...(n % 2 ? [ease.inOutCubic] : [])]);
    const text = toGLSL(keyframes(time, keys), { precision: "native" });
    expect(text.slice(text.indexOf("void main")).split("\n").length).toBeLessThan(50);
  });
});

it.each([
  [() => ease.inQuad(uv), /ease\.inQuad: t must be a float, but got a vec2/],
  [() => keyframes([[0, 1]]), /keyframes: t must be a float/],
  [() => keyframes(time, []), /the keys must be an array of one/],
  [() => keyframes(time, [0, 1]), /keys\[0\] must be \[time, value\]/],
  [
    () =>
      keyframes(time, [
        [0, 1, ease.inQuad],
        [1, 2],
      ]),
    /arrives at its key.*Move it to keys\[1\]/,
  ],
  [
    () =>
      keyframes(time, [
        [0, 1],
        [1, 2, "inQuad"],
      ]),
    /keys\[1\]: the ease must be a function, such as ease\./,
  ],
  [
    () =>
      keyframes(time, [
        [0, 1],
        [1, 2, () => uv],
      ]),
    /the result of an ease must be a float/,
  ],
  [
    () =>
      keyframes(time, [
        [2, 1],
        [time, 1],
        [1, 2],
      ]),
    /keys\[2\] is earlier than keys\[0\]/,
  ],
  [() => keyframes(time, [[Number.NaN, 1]]), /keys\[0\]: the time must be finite/],
  [
    () =>
      keyframes(time, [
        [0, uv],
        [1, [1, 2, 3]],
      ]),
    /keys\[1\]: the value must be a vec2, like the others/,
  ],
  [
    () =>
      keyframes(time, [
        [0, true],
        [1, false],
      ]),
    /must be a float, a vector or a CSS colour/,
  ],
  [
    () =>
      keyframes(time, [
        [0, "red"],
        [1, uv],
      ]),
    /keys\[1\]: the value must be a picture, a CSS colour/,
  ],
])("%s says what is wrong", (mistake, message) => {
  expect(mistake).toThrow(message);
});
