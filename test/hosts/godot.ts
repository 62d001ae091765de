import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const HAS_GODOT = ["godot3-runner", "xvfb-run"].every((tool) => !spawnSync(tool, ["--help"]).error);

const SCRIPT = fileURLToPath(new URL("godot.gd", import.meta.url));

/** Expands macros of one argument. Godot 4 does one call of each on a pass over a line, and gives up at 50 passes. */
function expandMacros(text) {
  const macros = [...text.matchAll(/^#define (\w+)\((\w+)\) (.*)/gm)];
  function expand(line, passes) {
    if (passes === 50) throw new Error(`Godot would give up on the macros of ${line}`);
    const next = macros.reduce((sofar, [, name, parameter, body]) => {
      const start = sofar.indexOf(`${name}(`);
      if (start < 0) return sofar;
      const first = start + name.length + 1;
      let end = first;
      for (let depth = 1; depth > 0; end++) depth += { "(": 1, ")": -1 }[sofar[end]] ?? 0;
      const filled = body.replace(new RegExp(`\\b${parameter}\\b`, "g"), sofar.slice(first, end - 1));
      return sofar.slice(0, start) + filled + sofar.slice(end);
    }, line);
    return next === line ? line : expand(next, passes + 1);
  }
  return text.replace(/^#define .*/gm, "").replace(/.+/g, (line) => expand(line, 0));
}

function tablesAsFunctions(text) {
  const table = /^const (\w+) (\w+)(\[\d+\] = [^;]*;)/gm;
  const names = [...text.matchAll(table)].map(([, , name]) => name);
  return text
    .replace(table, "$1 $2(int at) { $1 items$3 return items[at]; }")
    .replace(/\b(\w+)\[(.*?)\]/g, (read, name, index) => (names.includes(name) ? `${name}(${index})` : read));
}

/** Debian has Godot 3.2, whose language is Godot 4's less macros, some literals, global arrays and a hint's name. */
export const forGodot3 = (text) =>
  tablesAsFunctions(expandMacros(text))
    .replace(/\b0x[\da-f]+/g, Number)
    .replace(/\b(\d+)u\b/g, "uint($1)")
    .replaceAll("source_color", "hint_color")
    // These two take only a vec3 there, so built-ins with their Godot 4 types stand in. Nothing that is drawn uses them.
    .replace(/\breflect\(/g, "pow(")
    .replace(/\brefract\(/g, "mix(");

/** A cast is no constant in Godot 3, so the value of each named number takes the place of its name. */
function withoutNamedNumbers(code) {
  const definition = /^const float (\w+) = (.*?);.*/gm;
  const values = new Map([...code.matchAll(definition)].map(([, name, value]) => [name, `(${value})`]));
  return code.replace(definition, "").replace(/\w+/g, (word) => values.get(word) ?? word);
}

/** Godot 3 hands a literal to the driver with 6 digits. As bits, it gets there with the 14 decimals of Godot 4. */
export const withWholeLiterals = (code) =>
  withoutNamedNumbers(code).replace(/^(?!uniform).+/gm, (line) =>
    line.replace(/\b\d+\.\d+(e-?\d+)?/g, (digits) => {
      const value = Float32Array.of(Math.fround(digits).toFixed(14));
      return `intBitsToFloat(${new Int32Array(value.buffer)})`;
    }),
  );

/** Has Godot parse each job's `code`, and draw those with a `scene`. Gives each one's `error` and `bytes`. */
export async function runGodot(jobs, time = 0) {
  const folder = mkdtempSync(join(tmpdir(), "isoshade-"));
  try {
    writeFileSync(join(folder, "project.godot"), "config_version=4\n");
    writeFileSync(join(folder, "jobs.json"), JSON.stringify({ jobs, time }));
    const godot = ["godot3-runner", "--path", folder, "--audio-driver", "Dummy", "--disable-render-loop", "-s", SCRIPT];
    const options = { env: { ...process.env, HOME: folder }, maxBuffer: 2 ** 28 };
    // After an error in the script, Godot would run for ever.
    const { stderr } = await promisify(execFile)("xvfb-run", ["-a", "timeout", "240", ...godot], options);
    const [, ...errors] = stderr.split("@next\n").map((log) => /.*ERROR.*/.exec(log)?.[0]);
    if (errors.length !== jobs.length + 1 || errors.at(-1)) throw new Error(`Godot failed:\n${stderr.slice(-4000)}`);
    return jobs.map(({ scene }, at) => ({
      error: errors[at],
      bytes: scene && readFileSync(join(folder, `${at}.rgba`)),
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
