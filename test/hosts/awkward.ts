import * as iso from "isoshade";

// Pictures whose shaders have what a host is most likely to refuse or to get wrong.

const HOSTS_NAMES = `luminance lerp frac line point vector TIME PI COLOR UV iTime iResolution fragColor fragCoord finalColor
  uTexture tex0 vUv vTint v_tint v_uv texelSize globalColor pixel isFront vert frag vertex fragment mainImage CC_Time
  cc_time _Time _Color Params Varyings time resolution mouse picture iso_f outColor __val packed größe result inset`;

/** A picture whose functions, arguments, values and params have names that some host uses. */
export const CLASHING = HOSTS_NAMES.split(/\s+/).reduce((sum, name) => {
  const sine = iso.fn(name, [`float ${name}`], (x) => x.mul(x).named(name).sin());
  return sum.add(sine(iso.uv.x.add(iso.param(name, 1))).named(name));
}, iso.time.add(iso.mouse.x));

const NINE_DIGITS = 0.105561346;

/** Dots from tables of one to four columns. A dot grows if the last bit of its row is lost. */
export const TABLES = iso.sdf
  .union(
    [1, 2, 3, 4].map((columns) =>
      iso.sdf.unionOf(
        [NINE_DIGITS, ...Array(columns).fill(-NINE_DIGITS)].map((value) =>
          [value / 4, value / 8, value / 2, value].slice(-columns),
        ),
        (row) => {
          const lost = row.at(-1).abs().distance(NINE_DIGITS);
          const height = row.reduce((sum, value) => sum.add(value)).mul(2);
          return iso.sdf.circle(lost.mul(1e7).add(0.15)).translate(0.6 * columns - 1.5, height);
        },
      ),
    ),
  )
  .fill("gold");

/** The hash changes with the last bit of the quotient. */
export const CELLS = iso.hash(iso.uv.mul(10).floor().div(10));

/** Written out turn by turn, so that it overflows with no loop in sight. */
export const MANDELBROT = Array.from({ length: 30 })
  .reduce((z) => iso.vec2(z.x.mul(z.x).sub(z.y.mul(z.y)), z.x.mul(z.y).mul(2)).add(iso.position), iso.vec2(0))
  .length()
  .lessThan(2)
  .select(1, 0);
