import { dirname, extname, join, parse, resolve } from "node:path";
import { type CompileOptions, compile, type TargetName, targetInfo } from "../index.js";
import { replaceFile } from "../node/files.js";
import { writePNG } from "../node/png.js";
import { type Pairs, paramsOf } from "./arguments.js";
import { dataAdvice } from "./data-advice.js";
import { loadShader, type Run } from "./load.js";
import { checkOutputs } from "./outputs.js";

interface ExportFlags extends Pick<CompileOptions, "target" | "precision" | "alpha" | "prefix" | "group"> {
  readonly output?: string;
  readonly vertex?: string;
  readonly state: boolean;
  readonly glsl?: "100" | "300";
  readonly param?: Pairs;
}

/** The extensions that only one host reads. */
const TARGET_BY_EXTENSION: Readonly<Record<string, TargetName | undefined>> = {
  ".wgsl": "wgsl",
  ".gdshader": "godot",
  ".shader": "unity",
  ".effect": "cocos-creator",
};

function vertexShaderOf(target: TargetName = "webgl2"): string {
  const { vertex } = compile(0, { target });
  if (vertex) return vertex;
  const reason =
    target === "tsl" ? ": three.js writes it" : targetInfo(target).isWGSL ? ": a picture's module has both stages" : "";
  throw new Error(`The target "${target}" has no separate vertex shader${reason}. Leave --vertex out.`);
}

/** Writes a file's picture or functions as a shader. It gives the path, unless that went to standard output. */
export async function exportFile(file: string, flags: ExportFlags, run: Run): Promise<string | undefined> {
  const { vertex, glsl, param, precision, alpha, prefix, group } = flags;
  const output = flags.output === "-" ? undefined : flags.output;
  const target = flags.target ?? TARGET_BY_EXTENSION[extname(output ?? "").toLowerCase()];
  if (output && vertex && resolve(output) === resolve(vertex))
    throw new Error("-o and --vertex name the same file. Give each its own.");
  const vertexText = vertex && vertexShaderOf(target);
  const version = glsl && (Number(glsl) as 100 | 300);
  const options = {
    target,
    precision,
    alpha,
    prefix,
    group,
    version,
    params: paramsOf(param),
    keepsState: flags.state,
  };
  const [{ text, data }, files] = await loadShader(file, options, run);
  if (data && !output)
    throw new Error(
      "This shader keeps its data in a texture, which is written beside it. Name the shader's file with -o.",
    );
  const image = data && output && join(dirname(output), `${parse(output).name}.data.png`);
  checkOutputs([output ?? [], vertex ?? [], image ?? []].flat(), files);
  if (vertex && vertexText) await replaceFile(vertex, vertexText);
  if (image) {
    await writePNG(image, data.image);
    console.error(`Wrote ${image}. ${dataAdvice(data.name, target)}`);
  }
  if (output) await replaceFile(output, text);
  else process.stdout.write(text);
  return output;
}
