import { DEFINITION } from "../../dsl/expression/fn.js";
import { block } from "../lines.js";
import { Names } from "../names.js";
import type { Declarations } from "../shader-writer.js";
import { KEYWORDS } from "../wgsl/keywords.js";
import { WGSL } from "../wgsl/language.js";
import { blockNames, isMember, structOf, typeOf } from "../wgsl/layout.js";
import { type FnTarget, paragraphs, type Target, unsupported } from "./target.js";
import { leadUp, WGSL_HOST } from "./wgsl.js";

// Text for three.js's `wgslFn`, which makes a node of the first function in it. three.js owns the bindings, so that
// function takes each uniform as an argument, and keeps it where the others can read it.

type Parameter = readonly [name: string, type: string];

const listed = (params: readonly Parameter[]): string => params.map(([name, type]) => `${name}: ${type}`).join(", ");

const texturesOf = ({ uniforms }: Declarations): Parameter[] =>
  uniforms
    .filter((uniform) => !isMember(uniform))
    .map((texture): Parameter => [texture.name, typeOf(texture)])
    .sort(([a], [b]) => (a < b ? -1 : 1));

/** The first function, which calls `inner` with its own first parameters, and then the rest of the text. */
function nodeText(
  prefix: string,
  inner: string,
  own: readonly Parameter[],
  gives: string,
  declared: Declarations,
): string[] {
  const { uniforms, definitions } = declared;
  const members = uniforms.filter(isMember).map(({ name }) => name);
  const params = [...own, ...uniforms.map((uniform): Parameter => [uniform.name, typeOf(uniform)])];
  const args = [...own, ...texturesOf(declared)].map(([name]) => name);
  const { variable, struct } = blockNames(prefix);
  const hasBlock = members.length > 0;
  return [
    block(`fn ${prefix}_node(${listed(params)}) -> ${gives}`, [
      ...(hasBlock ? [`${variable} = ${struct}(${members.join(", ")});`] : []),
      `return ${inner}(${args.join(", ")});`,
    ]),
    ...(hasBlock ? [structOf(struct, uniforms), `var<private> ${variable}: ${struct};`] : []),
    ...definitions,
  ];
}

/** three.js works in linear light, and encodes it again at the end. */
const TO_LINEAR = "select(pow((c.rgb + 0.055) / 1.055, vec3f(2.4)), c.rgb / 12.92, c.rgb <= vec3f(0.04045))";

export function tsl(prefix: string): Target & FnTarget {
  const [shade, linear] = [`${prefix}_shade`, `${prefix}_linear`];
  const { variable, struct } = blockNames(prefix);
  return {
    ...WGSL_HOST,
    sampler: undefined,
    point: "uv",
    isSided: true,
    inputs: { uv: "uv", frontFacing: "frontFacing" },
    block: { variable, prefix: "u_" },
    passesTextures: true,
    prefix: `${prefix}_`,
    taken: ["uv", "frontFacing", shade, linear, variable, struct, `${prefix}_node`],
    alpha: "straight",
    write(parts) {
      if (parts.alpha !== "straight")
        throw unsupported("tsl", "premultiplied alpha", "Set the material's premultipliedAlpha instead.");
      const own: Parameter[] = [
        ["uv", "vec2f"],
        ...(parts.inputs.has("frontFacing") ? [["frontFacing", "bool"] as const] : []),
      ];
      return paragraphs(
        ...nodeText(prefix, shade, own, "vec4f", parts),
        block(`fn ${linear}(c: vec4f) -> vec4f`, [`return vec4f(${TO_LINEAR}, c.a);`]),
        block(`fn ${shade}(${listed([...own, ...texturesOf(parts)])}) -> vec4f`, [
          ...leadUp(parts),
          `return ${linear}(${parts.colour});`,
        ]),
      );
    },
    // Nobody calls a fn by its own name, which three.js or another node may have taken.
    entry: shade,
    writeFns(declared, fns) {
      const { declared: params, traced } = fns[0][DEFINITION];
      const { results } = traced().routine;
      if (fns.length > 1 || results.length > 1)
        throw unsupported("tsl", "several results", "A node has one. Return a vector, or export each fn by itself.");
      const names = new Names({
        keywords: KEYWORDS,
        taken: [shade, variable, ...declared.uniforms.map((uniform) => uniform.name)],
      });
      const own = params.map((param): Parameter => [names.claim(param.name), WGSL.type(param.type as "float")]);
      return paragraphs(...nodeText(prefix, shade, own, WGSL.type(results[0].type as "float"), declared));
    },
  };
}
