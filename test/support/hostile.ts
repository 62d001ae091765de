// Rewrites a shader so that a well-behaved driver does what the GLSL ES specification lets hardware do: division and
// roots up to 3 ulp off, transcendentals wrong in their low bits, subnormals flushed, and whatever arithmetic it can
// see through fused and regrouped, across temporaries too.

const SIZES = ["float", "vec2", "vec3", "vec4"];

const PRELUDE = `#define bad_zero int(gl_FragCoord.x < 0.0)
${SIZES.map((type, at) => {
  const [int, uint] = at ? [`ivec${at + 1}`, `uvec${at + 1}`] : ["int", "uint"];
  return `${type} bad_flush(${type} x) { ${int} b = floatBitsToInt(x); return intBitsToFloat(b & (-(b & 0x7f800000) >> 31 | int(0x80000000u)) | bad_zero); }
${type} bad_off(${type} x, int most) {
  ${int} b = floatBitsToInt(x), by = ${int}((${uint}(b) * 2654435761u >> 24) * uint(2 * most + 1) >> 8) - most;
  return bad_flush(intBitsToFloat(b + (by & -(b & 0x7f000000) >> 31)));
}
${type} bad_lost(${type} a, ${type} b) {
  ${type} x = intBitsToFloat(floatBitsToInt(a) & ~4095), y = intBitsToFloat(floatBitsToInt(b) & ~4095);
  return bad_flush(bad_flush(bad_flush(x * y - bad_flush(a * b)) + x * bad_flush(b - y)) + bad_flush(a - x) * b);
}
${at ? `${type} bad_lost(${type} a, float b) { return bad_lost(a, ${type}(b)); }\n${type} bad_lost(float a, ${type} b) { return bad_lost(b, a); }` : ""}`;
}).join("\n")}
`;

const LEVELS = ["= += -= *= /= <<=", "? :", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
const levelOf = (token) => LEVELS.findIndex((level) => level.split(" ").includes(token));
const TOKEN = /0x[\da-f]+u?|\d+\.?\d*(?:e[+-]?\d+)?u?|\w+|<<=|\+\+|[-+*/<>=!]=|<<|>>|&&|\|\||\S/gi;
const INTEGER = /^(0x\w+|\d+u?|u?int|[iu]vec\d|floatBitsTo(Int|Uint)|textureSize|iso_(zero|output|word|stir))$/;
const ROUGH = /^(a?(sin|cos|tan)|(exp|log)2?|pow)$/;
const ROOTED = /^((inverse)?sqrt|length|normalize|distance)$/;

/** Rewrites one function. A value is its text, whether it is an integer, and its two sides if it is arithmetic. */
function rewriteFunction(source) {
  const tokens = source.match(TOKEN);
  const integers = new Set();
  const temporaries = new Map();
  const changes = new Set([...source.matchAll(/^\s*(\w+) [-+*/]?= /gm)].map(([, name]) => name));
  let at = 0;

  const plain = (op, a, b) => ({ text: `bad_flush(${a.text} ${op} ${b.text})`, op, a, b });
  function arithmetic(op, a, b) {
    if (op === "/") return { text: `bad_off(${a.text} / ${b.text}, 3)` };
    const honest = plain(op, a, b);
    const [x, y] = [a, b].map((value) => temporaries.get(value.text) ?? value);
    const product = op !== "*" && [x, y].find((value) => value.op === "*");
    if (product) {
      const sign = op === "-" && product === y ? "-" : "+";
      return { text: `bad_flush(${honest.text} ${sign} bad_lost(${product.a.text}, ${product.b.text}))` };
    }
    if (!x.op || (x.op === "*") !== (op === "*")) return honest;
    const inner = op === "*" ? "*" : x.op === op ? "+" : "-";
    return { ...honest, text: plain(x.op, x.a, plain(inner, x.b, b)).text };
  }

  function primary() {
    const token = tokens[at++];
    if ("-!~".includes(token)) {
      const { text, isInteger } = primary();
      return { text: `(${token}${text})`, isInteger };
    }
    let value = token === "(" ? expression(0) : { text: token, isInteger: INTEGER.test(token) || integers.has(token) };
    if (token === "(") value = { ...value, text: `(${value.text}${tokens[at++]}` };
    for (;;) {
      const next = tokens[at];
      if (next === "." || next === "++")
        value = { isInteger: value.isInteger, text: value.text + tokens[at++] + (next === "." ? tokens[at++] : "") };
      else if (next === "(" || next === "[") {
        const text = `${value.text}${tokens[at++]}${sequence()}${tokens[at++]}`;
        const most = ROUGH.test(value.text) ? 256 : ROOTED.test(value.text) ? 3 : 0;
        value = { isInteger: value.isInteger, text: most ? `bad_off(${text}, ${most})` : text };
      } else return value;
    }
  }

  function expression(least) {
    let left = primary();
    while (levelOf(tokens[at]) >= least) {
      const op = tokens[at++];
      const start = at;
      const right = expression(levelOf(op) + 1);
      const isSteady = !tokens.slice(start, at).some((token) => changes.has(token)) && !changes.has(left.text);
      if (op === "=" && right.op && isSteady && right.text.length < 300) temporaries.set(left.text, right);
      const isFloat = !left.isInteger && ["+", "-", "*", "/"].includes(op);
      left = isFloat
        ? arithmetic(op, left, right)
        : { text: `${left.text} ${op} ${right.text}`, isInteger: left.isInteger };
    }
    return left;
  }

  /** Statements or arguments, up to a closing bracket. */
  function sequence() {
    let [text, declares] = ["", false];
    while (at < tokens.length && !")]".includes(tokens[at])) {
      const token = tokens[at];
      const isType = /^(u?int|[iu]?vec\d|mat\d|float|bool|void)$/.test(token) && /^\w/.test(tokens[at + 1]);
      if (isType || token === ";" || token === "{") declares = isType && INTEGER.test(token) && tokens[at + 2] !== "(";
      if (declares && (isType || token === ",")) integers.add(tokens[at + 1]);
      const isPunctuation = isType || /^([;,{}]|return|else|out)$/.test(token);
      text += isPunctuation ? `${tokens[at++]}${token === ";" ? "\n" : " "}` : `${expression(0).text} `;
    }
    return text;
  }
  return sequence();
}

export function hostile(shader) {
  if (!shader.includes("precision highp int;")) return shader;
  return shader
    .replace(/ *\/\/.*/g, "")
    .replace(/^\w+ \w+\(.*\) \{(.*\}$|[\s\S]*?^\}$)/gm, rewriteFunction)
    .replace("precision highp int;", `$&\n${PRELUDE}`);
}
