import { chmodSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compile, render } from "isoshade";
import { encodePNG, writePNG } from "isoshade/node";
import { readSVG } from "isoshade/svg";
import { expect, it } from "vitest";
import { ROOT, startCommand, workspace } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { wavyRing } from "../support/paths.js";
import { chunk } from "../support/png-files.js";
import { until } from "../support/until.js";

const RED = render("red", { width: 2, height: 2 });
const ART = encodePNG(RED);
const LONG_SVG = `<svg viewBox="-1 -1 2 2"><polygon points="${wavyRing(2100).join(" ")}"/></svg>`;
const GREY = "export default 0.5;";
const refusal = (message) => ({ status: 1, stderr: expect.stringMatching(message) });

it.each([
  ["logo.png", []],
  ["art/logo.png", ["-o", "art"]],
  ["logo-0001.png", ["--frames", "2"]],
])("render leaves a %s that it did not write, unless -o names it", (name, flags) => {
  const { isoshade, bytes, png, folder } = workspace({ "logo.ts": GREY, [name]: ART });
  const before = readdirSync(folder, { recursive: true });
  const outcome = isoshade("render", "logo.ts", "--size", "3", ...flags);
  expect(outcome).toMatchObject(refusal(`${name} is there already`));
  expect([bytes(name), readdirSync(folder, { recursive: true })]).toEqual([ART, before]);
  isoshade("render", "logo.ts", "--size", "3", ...flags, .../with (-o) (\S+)\.\n/.exec(outcome.stderr).slice(1));
  expect(png(name).width).toBe(3);
});

it("render replaces its own file, until another program has saved it", () => {
  const { isoshade, bytes, png, path } = workspace({ "a.ts": GREY });
  for (const side of [3, 4]) {
    isoshade("render", "a.ts", "--size", `${side}`);
    expect(png("a.png").width).toBe(side);
  }
  // This editor keeps every chunk that it finds.
  const own = bytes("a.png");
  const edited = Buffer.concat([own.subarray(0, 33), chunk("tEXt", "Author\0me"), own.subarray(33)]);
  writeFileSync(path("a.png"), edited);
  expect([isoshade("render", "a.ts"), bytes("a.png")]).toMatchObject([refusal(/there already/), edited]);
});

it.each([
  ['import { readFileSync } from "node:fs"; readFileSync("logo.png");', ["render"]],
  [
    'import fs from "fs"; await fs.promises.readFile(new URL("logo.png", import.meta.url));',
    ["render", "-o", "logo.png"],
  ],
  ['import { open } from "node:fs/promises"; await (await open("logo.png")).close();', ["render", "-o", "logo.png"]],
  ['import { openSync } from "node:fs"; openSync("logo.png", "r");', ["render", "-o", "logo.png"]],
  ['import "./reads.mjs";', ["export", "-o", "points.csv"]],
  ['import "./reads.mjs";', ["export", "-t", "glsl410", "-o", "new.frag", "--vertex", "points.csv"]],
  ['import "./reads.mjs";', ["export", "-o", "to-import"]],
  ["", ["render", "-o", "to-source.png"]],
])("a file with `%s` loses nothing that it reads to %j", (line, [command, ...flags]) => {
  const files = {
    "logo.ts": `${line}\n${GREY}`,
    "reads.mjs": 'import { readFileSync } from "node:fs"; readFileSync("points.csv");',
    "logo.png": ART,
    "points.csv": "1,2",
  };
  const { isoshade, bytes, path, folder } = workspace(files);
  symlinkSync("reads.mjs", path("to-import"));
  symlinkSync("logo.ts", path("to-source.png"));
  expect(isoshade(command, "logo.ts", ...flags)).toMatchObject(refusal(/would (be overwritten|overwrite)/));
  for (const [name, content] of Object.entries(files)) expect(bytes(name)).toEqual(Buffer.from(content));
  expect(readdirSync(folder)).toHaveLength(6);
});

it("a read-only file stays, and nothing is written beside it", async () => {
  const { isoshade, text, path, folder } = workspace({ "a.ts": GREY, "f1.png": "kept", "a.frag": "kept" });
  for (const name of ["f1.png", "a.frag"]) chmodSync(path(name), 0o444);
  expect(isoshade("render", "a.ts", "-o", "f#.png", "--frames", "2")).toMatchObject(refusal(/f1\.png is read-only/));
  expect(isoshade("export", "a.ts", "-t", "glsl410", "-o", "a.frag", "--vertex", "a.vert")).toMatchObject(
    refusal(/a\.frag is read-only/),
  );
  await expect(writePNG(path("f1.png"), RED)).rejects.toThrow(/is read-only/);
  expect([readdirSync(folder), text("f1.png"), text("a.frag")]).toEqual([["a.frag", "a.ts", "f1.png"], "kept", "kept"]);
});

const built = (entry) => JSON.stringify(pathToFileURL(join(ROOT, "dist", entry)));
const LONG_JOB = `import { hash, uv } from ${built("index.js")};\nimport { renderToPNG } from ${built("node/index.js")};
await renderToPNG("a.png", hash(uv), { width: 30_000, height: 30_000, workers: 0 });`;

const LONG_RENDER = ["render", "a.ts", "-o", "a.png", "--size", "30000", "--workers", "1"];

it.each([
  ["render", "SIGINT", LONG_RENDER, 130],
  ["render", "SIGHUP", LONG_RENDER, 129],
  ["a file that render runs", "SIGTERM", ["render", "job.mjs"], 143],
  ["render", "SIGQUIT", LONG_RENDER, 131],
  ["a script", "SIGHUP", undefined, "SIGHUP"],
  ["a script", "SIGUSR2", undefined, "SIGUSR2"],
])("%s, ended by %s, leaves the old file and nothing else", async (_, signal, args, end) => {
  const { start, folder, text } = workspace({
    "a.ts": 'import { hash, uv } from "isoshade"; export default hash(uv);',
    "job.mjs": LONG_JOB,
    "a.png": "kept",
  });
  const command = args ? start(...args) : startCommand("job.mjs", [], folder);
  await until(() => readdirSync(folder).length).toBe(4);
  command.process.kill(signal);
  expect((await command.status) ?? command.process.signalCode).toBe(end);
  expect([readdirSync(folder), text("a.png")]).toEqual([["a.png", "a.ts", "job.mjs"], "kept"]);
});

it("a script that listens for a signal itself finishes its file", async () => {
  const job = LONG_JOB.replace(
    "30_000, height: 30_000",
    '64, height: 64, onProgress: () => process.kill(process.pid, "SIGHUP")',
  );
  const { folder, png } = workspace({ "job.mjs": `process.on("SIGHUP", () => {});\n${job}` });
  expect([await startCommand("job.mjs", [], folder).status, png("a.png").width]).toEqual([0, 64]);
});

it("a script that hears the first signal, and is ended by the second, leaves nothing", async () => {
  const { folder } = workspace({
    "job.mjs": `process.once("SIGINT", () => setImmediate(console.log, "heard"));\n${LONG_JOB}`,
  });
  const command = startCommand("job.mjs", [], folder);
  await until(() => readdirSync(folder).length).toBe(2);
  command.process.kill("SIGINT");
  await until(() => command.output).toContain("heard");
  command.process.kill("SIGINT");
  await command.status;
  expect(readdirSync(folder)).toEqual(["job.mjs"]);
});

it("export writes a data texture beside a shader that needs one, and will not print that shader alone", async () => {
  const { isoshade, png, text } = workspace({
    "a.ts": `import { readSVG } from "isoshade/svg";\nexport default (await readSVG(${JSON.stringify(LONG_SVG)})).picture;`,
  });
  expect(isoshade("export", "a.ts")).toMatchObject({ ...refusal(/data in a texture.*-o/), stdout: "" });
  expect(isoshade("export", "a.ts", "-o", "out/a.frag").stderr).toMatch(/a\.data\.png.*u_data/);
  expect(text("out/a.frag")).toContain("sampler2D u_data;");
  expectIdentical(png("out/a.data.png").data, compile((await readSVG(LONG_SVG)).picture).data.image.data);
});
