import { cached } from "../collections.js";
import type { Picture } from "../dsl/expression/picture.js";
import type { Program } from "../dsl/ir/lowered.js";
import type { Handle } from "../dsl/ir/node.js";
import { withCells } from "../dsl/passes/cells.js";
import { inLaps } from "../dsl/passes/laps.js";
import type { Precision } from "../dsl/passes/lower.js";
import { type Needs, survey } from "../dsl/passes/survey.js";
import { toFragment } from "../dsl/picture/output.js";
import type { Host } from "../glsl-emit/host.js";
import { type Written, writeProgram } from "../glsl-emit/shader-writer.js";
import { type Formats, keyOfFormats } from "../runtime/texture.js";
import { rowsInTexture, rowTexture } from "./rows.js";
import type { Upload } from "./sources.js";

/** A renderer keeps the programs that it used last. */
export const MOST_PROGRAMS = 256;

/** What a screen's shader writes, as the value of `iso_output`. One program serves them all, so a picture compiles once. */
export const OUTPUT = { premultiplied: 0, straight: 1, bits: 2 } as const;

/** A picture's colour for each of those. */
export const outputsOf = ({ colour }: Picture, precision: Precision): Handle[] => [
  toFragment(colour, "premultiplied", precision),
  toFragment(colour, "straight", precision),
  colour,
];

/** A picture's shaders, with what they need. */
export interface Shader extends Pick<Written, "uniforms" | "layout" | "data"> {
  /** Empty where `fragment` has both stages. */
  readonly vertex: string;
  readonly fragment: string;
  /** The texture `iso_rows`, if it has rows of data. */
  readonly rows?: Upload;
}

/** A picture's shader for each set of formats that its textures have come in. */
export interface Shaders {
  readonly needs: Needs;
  readonly written: ReadonlyMap<string, Shader>;
  /** By default, for textures of bytes. */
  get(formats?: Formats): Shader;
}

/** Cells need long tables, and so a shader that keeps its rows in a texture. */
const tune = (program: Program): Program => inLaps(withCells(program));

/** `assemble` puts the text together, from the code for each of the values. */
export function writeShaders(
  values: readonly Handle[],
  host: Host,
  precision: Precision,
  assemble: (program: Written, hasRows: boolean) => Pick<Shader, "vertex" | "fragment">,
): Shaders {
  const roots = values.map(({ node }) => node);

  function writeFor(formats: Formats): Shader {
    const numbers: number[] = [];
    const readRow = host.dialect.hasIntegers ? rowsInTexture(numbers) : undefined;
    const program = writeProgram(roots, host, {
      precision,
      packingOf: (name) => formats.get(name)?.packing,
      readRow,
      tune: readRow && tune,
      allowsData: true,
    });
    const rows = numbers.length > 0 ? rowTexture(numbers) : undefined;
    const { uniforms, layout, data } = program;
    return { ...assemble(program, rows !== undefined), rows, uniforms, layout, data };
  }

  const [needs, written] = [survey(roots), new Map<string, Shader>()];
  const bytes: Formats = new Map(Array.from(needs.textures, (name) => [name, {}]));
  return { needs, written, get: (formats = bytes) => cached(written, keyOfFormats(formats), () => writeFor(formats)) };
}
