import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { render } from "isoshade";
import { PNG } from "pngjs";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { launch } from "../../scripts/browser.js";
import { bundleFace } from "../../scripts/face-bundle.js";
import { once } from "../../src/collections.js";
import { expectShown, visitor } from "../playground/page.js";
import { BIN, ROOT, startCommand } from "../support/cli.js";
import { expectIdentical } from "../support/compare.js";
import { quickestDriver } from "../support/gpu.js";
import { addressIn, until } from "../support/until.js";

const SCRATCH = mkdtempSync(join(tmpdir(), "isoshade-package-"));
const [COPY, TARBALL] = [join(SCRATCH, "copy"), join(SCRATCH, "isoshade.tgz")];
const README = readFileSync(join(ROOT, "README.md"), "utf8");
const FIRST_EXAMPLE = /```ts\n(.*?)```/s.exec(README)[1];

/** The arguments that the README gives a command. */
const asInReadme = (command) => new RegExp(`^npx isoshade (${command} .*?) +#`, "m").exec(README)[1].split(" ");

/** npm passes its own settings on to scripts, and they would confuse an npm started from one. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|NODE_ENV)/i.test(name),
  ),
);
const run = async (cwd, command, ...args) =>
  (
    await promisify(execFile)(command, args, { cwd, env }).catch((error) =>
      Promise.reject(new Error(`${error.stdout}${error.stderr}`)),
    )
  ).stdout;
const tool = (cwd, name, ...args) => run(cwd, join(ROOT, "node_modules/.bin", name), ...args);

// The working tree, as a repository of its own. Packing in place would rebuild under the other tests' feet.
beforeAll(async () => {
  const files = (await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const file of files.filter(Boolean)) cpSync(join(ROOT, file), join(COPY, file));
  for (const line of [
    "init",
    "add .",
    "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m copy",
  ])
    await run(COPY, "git", ...line.split(" "));
  const manifest = JSON.parse(readFileSync(join(COPY, "package.json")));
  writeFileSync(join(COPY, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  cpSync(join(ROOT, "dist"), join(COPY, "dist"), { recursive: true });
  cpSync(join(COPY, (await run(COPY, "npm", "pack", "--silent")).trim()), TARBALL);
});
afterAll(() => rmSync(SCRATCH, { recursive: true }));

it("publint and arethetypeswrong find nothing", async () => {
  expect(await tool(SCRATCH, "publint", "run", TARBALL, "--strict")).toContain("All good");
  const table = await tool(SCRATCH, "attw", TARBALL, "--profile", "esm-only", "--no-definitely-typed");
  for (const entry of ["isoshade/regl", "isoshade/webgpu"]) expect(table).toContain(entry);
});

it("a bundle that exports the face holds no noise, paths, marcher, renderer or WebAssembly compiler", async () => {
  const { modules } = await bundleFace();
  expect(modules.some((path) => path.includes("glsl-emit"))).toBe(true);
  expect(
    modules.filter((path) =>
      /noise|regl|webgpu|cpu-ref|hash|layers|paths|svg|font|raymarch|sdf3.(?!solid|sweeps|turns|coat|points)/.test(
        path.slice(ROOT.length),
      ),
    ),
  ).toEqual([]);
});

/** Installs the package in a new project, and gives its folder. */
async function install(name, source) {
  const folder = join(SCRATCH, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
  return folder;
}

const packed = once(() => install("npm pack", TARBALL));

/** A digest of each installed file, but for npm's own record and the manifest, whose scripts the tarball lacks. */
function contentsOf(project) {
  const folder = join(project, "node_modules");
  const digest = (name) =>
    createHash("sha1")
      .update(readFileSync(join(folder, name)))
      .digest("hex");
  const names = readdirSync(folder, { recursive: true }).filter(
    (name) =>
      statSync(join(folder, name)).isFile() && ![".package-lock.json", join("isoshade", "package.json")].includes(name),
  );
  const manifest = { ...JSON.parse(readFileSync(join(folder, "isoshade/package.json"))), scripts: {} };
  return { manifest, ...Object.fromEntries(names.map((name) => [name, digest(name)])) };
}

it("a git URL builds and installs the very files that npm pack does", { timeout: 600_000 }, async () => {
  const folder = await install("a git URL", `git+${pathToFileURL(COPY)}`);
  expect(contentsOf(folder)).toEqual(contentsOf(await packed()));
  expect(await run(folder, "npx", "--no", "--", "isoshade", "--help")).toContain("render");
});

it("once it is installed, the README's example, the command line and a Vite app work", {
  timeout: 600_000,
}, async () => {
  const folder = await packed();
  const files = {
    "tsconfig.json": JSON.stringify({
      compilerOptions: { strict: true, module: "nodenext", target: "es2022", noEmit: true, types: [] },
    }),
    "face.ts": FIRST_EXAMPLE,
    "index.html": '<canvas width="40" height="30"></canvas><script type="module" src="app.ts"></script>',
    "app.ts": `import { createRenderer } from "isoshade/regl";\nimport face from "./face.js";
import { readSVG } from "isoshade/svg";\nimport { text } from "isoshade/text";
import * as webgpu from "isoshade/webgpu";
createRenderer(document.querySelector("canvas")!).draw(face);
const read = webgpu.createRenderer(new OffscreenCanvas(40, 30)).then((renderer) => renderer.read(face));
Object.assign(window, { throughWebGPU: read.then(({ data }) => [...data]) });
readSVG('<svg viewBox="0 0 4 4"><style>rect{fill:red}</style><rect width="3" height="4"/></svg>').then(({ shape }) => {
  document.title = [shape.bounds().max[0], text("H", { size: 2.048 }).bounds().max[1].toFixed(3)].join(" ");
});`,
  };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);

  expect(await tool(folder, "tsc")).toBe("");
  await tool(folder, "tsx", "face.ts");
  const { default: face } = await import(join(folder, "face.ts"));
  const isoshade = (...args) => run(folder, "npx", "--no", "isoshade", ...args);
  const rendered = () => PNG.sync.read(readFileSync(join(folder, "face.png")));
  await isoshade(...asInReadme("render"));
  expect(rendered().width).toBe(4096);
  await isoshade("render", "face.ts", "--size", "40x30");
  expectIdentical(rendered().data, render(face, { width: 40, height: 30 }).data);
  expect(await isoshade(...asInReadme("export"))).toBe(await run(folder, "node", BIN, ...asInReadme("export")));

  const config = { root: folder, configFile: false, logLevel: "error", preview: { port: 0 } };
  await build(config);
  const [server, browser] = [await preview(config), await launch(quickestDriver(), ["--enable-unsafe-webgpu"])];
  onTestFinished(() => Promise.all([server.close(), browser.close()]));
  const page = await (await visitor(browser)).newPage();
  await page.goto(server.resolvedUrls.local[0]);
  const drawn = Buffer.from(
    (await page.evaluate(() => document.querySelector("canvas").toDataURL())).split(",")[1],
    "base64",
  );
  expectIdentical(PNG.sync.read(drawn).data, rendered().data);
  expectIdentical(await page.evaluate(() => throughWebGPU), rendered().data);
  await until(() => page.title()).toBe("0.5 0.745");

  const previewing = startCommand(join(folder, "node_modules/.bin/isoshade"), asInReadme("preview"), folder);
  await page.goto(await addressIn(previewing));
  await page.getByRole("slider", { name: "eye" }).waitFor();
  await expectShown(page, (size) => render(face, size));
});
