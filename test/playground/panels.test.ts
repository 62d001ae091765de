import { crc32 } from "node:zlib";
import { encode } from "fast-png";
import { bake, compile, param, render, sdf, TARGETS, targetInfo, texture, toGLSL, uv, vec3 } from "isoshade";
import { decodePNG, encodePNG } from "isoshade/node";
import { PNG } from "pngjs";
import { describe, expect, it } from "vitest";
import { exportFor } from "../../playground/workbench/export.js";
import { expectIdentical } from "../support/compare.js";
import { randomSource } from "../support/seeded.js";
import { randomImage } from "../support/stacks.js";
import { until } from "../support/until.js";
import { DROPPED } from "./dropped.js";
import { downloaded, expectShown, shown, startGpuWorkersWith, visitor } from "./page.js";
import {
  browser,
  drawPhoto,
  drop,
  grey,
  home,
  linkTo,
  open,
  photo,
  press,
  SHOWS_PHOTO,
  SOURCE,
  servePlayground,
  star,
} from "./site.js";

servePlayground();

const sketch = (picture) => `import { param, sdf, texture, uv, vec3 } from "isoshade";\nexport default ${picture};`;
const code = (page) => page.getByLabel("Generated code").textContent();

describe("dropped images", () => {
  const flat = (level) => encodePNG(render(level, { width: 1, height: 1 }));

  it("an SVG and a font are read by name, by the code that the page offers, and again after a reload", async () => {
    const page = await open(linkTo(SOURCE));
    for (const [name, bytes, label, picture] of DROPPED) {
      await dropAll(page, { [name]: bytes });
      await press(page, label);
      const sample = await page.locator(".sample").textContent();
      await press(page, "Close");
      await page.getByLabel("Source").fill(sample);
      await expectShown(page, (size) => render(picture, size));
    }
    await page.getByText("Saved", { exact: true }).waitFor();
    await page.reload({ waitUntil: "commit" });
    await expectShown(page, (size) => render(DROPPED[1][3], size));
    await page
      .getByLabel("Source")
      .fill('import { readFileSync } from "node:fs";\nexport default readFileSync("other.svg");');
    await page.getByText("There is no file other.svg. Drop it on this page.").waitFor();
  });

  /** Drops several files at once, each with the type that a system would give it. */
  async function dropAll(page, files) {
    const dataTransfer = await page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of files)
          transfer.items.add(
            new File([new Uint8Array(bytes)], name, { type: name.endsWith(".svg") ? "image/svg+xml" : "" }),
          );
        return transfer;
      },
      Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
    );
    await page.locator(".gpu").dispatchEvent("drop", { dataTransfer });
  }

  function withChunk(file, type, bytes) {
    const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(bytes), Buffer.alloc(4)]);
    chunk.writeUInt32BE(bytes.length);
    chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
    return Buffer.concat([file.subarray(0, 33), chunk, file.subarray(33)]);
  }

  it("without WebGL2 the CPU draws and the page says so, and a PNG still gives the bytes of readPNG", async () => {
    const random = randomSource(1);
    const samples = (Type, count, top) => Type.from({ length: 48 * count }, () => random() * top);
    const make = (channels, depth, data) => encode({ width: 8, height: 6, channels, depth, data });
    const faint = samples(Uint8Array, 4, 256).map((byte, at) => (at % 4 === 3 ? byte % 5 : byte));
    const opaque = samples(Uint8Array, 3, 256);
    const key = [...opaque.subarray(0, 3)].flatMap((byte) => [0, byte]);
    const files = {
      "low alpha.png": make(4, 8, faint),
      "gamma.png": withChunk(make(3, 8, opaque), "gAMA", [0, 1, 0x86, 0xa0]),
      "keyed.png": withChunk(make(3, 8, opaque), "tRNS", key),
      "16 bits.png": make(4, 16, samples(Uint16Array, 4, 65_536)),
      "misnamed.jpg": Buffer.concat([make(2, 8, samples(Uint8Array, 2, 256)), Buffer.from("an editor's notes")]),
    };
    // The colour is above and the alpha below, since a canvas would lose one to the other.
    const texel = texture("photo").sample(uv.mul([1, 2]).fract(), { filter: "nearest" });
    const picture = uv.y.greaterThan(0.5).select(texel.rgb, vec3(texel.a));
    const source = `${sketch("uv.y.greaterThan(0.5).select(texel().rgb, vec3(texel().a))")}
function texel() { return texture("photo").sample(uv.mul([1, 2]).fract(), { filter: "nearest" }); }`;
    const context = await visitor(browser);
    await startGpuWorkersWith(context, () => {
      const { getContext } = OffscreenCanvas.prototype;
      OffscreenCanvas.prototype.getContext = function (kind, options) {
        return kind === "webgl2" ? null : getContext.call(this, kind, options);
      };
    });
    const page = await open(linkTo(source), { context });
    await page.getByText("This browser has no WebGL2, so the CPU is drawing.").waitFor();
    expect([await page.getByLabel("GPU").isDisabled(), await page.getByLabel("CPU").isChecked()]).toEqual([true, true]);
    for (const [name, bytes] of Object.entries(files)) {
      await dropAll(page, { [name]: bytes });
      await expectShown(page, (size) => render(picture, { ...size, textures: { photo: decodePNG(bytes) } }));
    }
  });

  it("floats that the code bakes reach the picture unrounded", async () => {
    const source = `import { bake, texture, uv } from "isoshade";
      export const textures = { own: bake(uv.sub(0.5), { width: 7, height: 5 }) };
      export default texture("own").sample().rgb.mul(999).fract();`;
    const textures = { own: bake(uv.sub(0.5), { width: 7, height: 5 }) };
    const picture = texture("own").sample().rgb.mul(999).fract();
    await expectShown(await open(linkTo(source)), (size) => render(picture, { ...size, textures }));
  });

  it("an SVG is drawn at its own size, or else at 1,024 pixels with the aspect of its viewBox", async () => {
    const page = await open(
      linkTo(sketch('vec3(texture("art").size.div(2048), texture("art").sample([0.25, 0.5]).b)')),
    );
    await page.getByLabel("Image for art").waitFor();
    for (const [attributes, width, height] of [
      ['viewBox="0 0 24 12"', 1024, 512],
      ['viewBox="0,0,12,48" width="100%" height="100%"', 256, 1024],
      ['viewBox="0 0 24 12" width="1in"', 96, 48],
      ['width="40" height="30"', 40, 30],
    ]) {
      const art = `\uFEFF<svg xmlns="http://www.w3.org/2000/svg" ${attributes}><rect width="50%" height="100%" fill="#0000cc"/></svg>`;
      await dropAll(page, { "é.svg": art });
      await expectShown(page, (size) => render([width / 2048, height / 2048, 0.8], size));
    }
  });

  it("a whole WebP is taken, while a file that is cut off gets an error and changes nothing", async () => {
    const page = await open(linkTo(SHOWS_PHOTO));
    await page.getByLabel("Image for photo").waitFor();
    // At full quality, Chromium writes WebP without loss.
    const webp = await page.evaluate(
      ([width, height, bytes]) => {
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(bytes), width), 0, 0);
        return canvas.toDataURL("image/webp", 1).split(",")[1];
      },
      [photo.width, photo.height, [...photo.data]],
    );
    await dropAll(page, { "good.webp": Buffer.from(webp, "base64") });
    await expectShown(page, drawPhoto);
    const half = (bytes) => bytes.subarray(0, bytes.length / 2);
    const files = {
      "cut.png": half(encodePNG(randomImage(40, 40, 2))),
      "cut.jpg": half(await page.screenshot({ type: "jpeg" })),
      "cut.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect wid',
      "empty.png": "",
    };
    await dropAll(page, files);
    for (const name of Object.keys(files)) await page.getByText(`${name} is not an image`).waitFor();
    await expectShown(page, drawPhoto);
    await until(() => page.locator(".saved").textContent()).toBe("Saved");
    await page.reload({ waitUntil: "commit" });
    await expectShown(page, drawPhoto);
  });

  it("each of several goes to the texture of its name, or to the next, or waits", async () => {
    const page = await open(
      linkTo(sketch("vec3(texture('z').sample().r, texture('b').sample().g, texture('a').sample().b)")),
    );
    await page.getByLabel("Image for z").waitFor();
    await dropAll(page, {
      "1.png": flat(0.2),
      "no.txt": "?",
      "2.png": flat(0.4),
      "z.png": flat(0.6),
      "3.png": flat(0.8),
    });
    await expectShown(page, (size) => render([0.6, 0.2, 0.4], size));
    await page.getByText('3.png is ready. Read it with texture("image")').waitFor();
    await page.locator(".control", { hasText: "3.png" }).getByText("Remove").click();
    await until(() => page.locator(".control .muted").allTextContents()).toEqual(["z.png", "1.png", "2.png"]);
  });

  it("one that comes while the code has an error shows at once, or as soon as the code first runs", async () => {
    const page = await open(linkTo(SHOWS_PHOTO));
    await page.getByLabel("Image for photo").waitFor();
    await page.getByLabel("Source").fill(`${SHOWS_PHOTO}(`);
    await page.getByRole("alert").waitFor();
    await dropAll(page, { "a.png": encodePNG(photo) });
    await expectShown(page, drawPhoto);
    expect(await page.getByRole("alert").isVisible()).toBe(true);

    // The last good picture has only one texture, and that must keep its image.
    const both = sketch('texture("photo").sample().mul(texture("shade").sample())');
    await page.getByLabel("Source").fill(`${both}\n\n\nmissing;`);
    await until(() => page.getByRole("alert").textContent()).toMatch(/missing/);
    await dropAll(page, { "b.png": flat(1) });
    await page.getByText('b.png is ready. It will be texture("shade") once the code runs.').waitFor();
    await page.getByLabel("Source").fill(both);
    await until(() => page.locator(".control .muted").allTextContents()).toEqual(["a.png", "b.png"]);
    await expectShown(page, drawPhoto);

    await page.goto(home + linkTo("export default (;"));
    await page.locator(".control").first().waitFor({ state: "detached" });
    await dropAll(page, { "c.png": encodePNG(photo) });
    await page.getByText('c.png is ready. Read it with texture("image")').waitFor();
    await page.getByLabel("Source").fill(SHOWS_PHOTO);
    await page.locator(".control", { hasText: "c.png" }).waitFor();
    await expectShown(page, drawPhoto);
  });
});

describe("controls", () => {
  it("keep every digit, move finely in any range, stay on their steps and show whole names", async () => {
    const long = "the radius of the inner ring";
    const params = [
      ["seed", 123456, { min: 0, max: 999999, step: 1 }],
      ["narrow", 1000.125, { min: 1000, max: 1001 }],
      ["signed", -0.7, { step: 0.25 }],
      [long, 0.1234567],
      ["point", [0.2, 0.2], { min: 0.1, max: 0.9, step: 0.3 }],
    ];
    const sum = params.map((each) => `param(...${JSON.stringify(each)})`).reduce((a, b) => `${a}.add(${b})`);
    const page = await open(linkTo(sketch(`${sum}.length()`)), { viewport: { width: 1000, height: 1000 } });
    const field = (name) => page.getByLabel(`${name}, as a number`);
    const slider = (name) => page.getByRole("slider", { name });
    for (const [name, value] of params.slice(0, 4)) expect(await field(name).inputValue()).toBe(`${value}`);

    await slider("seed").press("ArrowRight");
    await slider("narrow").fill("1000.237");
    await slider("signed").fill("0.5");
    const point = () => Promise.all([..."xy"].map((axis) => page.getByLabel(`point ${axis}`).inputValue()));
    const pad = await page.locator(".pad").boundingBox();
    await page.mouse.move(pad.x + pad.width / 2, pad.y + pad.height / 2 + 3);
    await page.mouse.down();
    expect(await point()).toEqual(["0.4", "0.4"]);
    await page.mouse.move(pad.x + pad.width + 20, pad.y + pad.height + 5);
    await page.mouse.up();
    const picture = params.map((each) => param(...each)).reduce((a, b) => a.add(b));
    const values = { seed: 123457, narrow: 1000.237, signed: 0.5, point: [0.7, 0.1] };
    await until(() => code(page)).toBe(toGLSL(picture.length(), { params: values }));
    expect([await field("seed").inputValue(), await field("narrow").inputValue()]).toEqual(["123457", "1000.237"]);

    const isCut = (elements) => elements.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
    expect(await page.locator('.control > span, .control [type="number"]').evaluateAll(isCut)).toBe(false);
    expect(await page.locator(".control > span").allTextContents()).toEqual(params.map(([name]) => name));
  });

  it("fit a phone, with long names of params and files", async () => {
    const picture = 'texture("photo").sample().mul(param("theColourOfTheOuterGlow", "gold"))';
    const page = await open(linkTo(sketch(picture)), { viewport: { width: 390, height: 844 } });
    await page.getByLabel("Image for photo").waitFor();
    await drop(page, "a photo of the harbour.png", encodePNG(photo));
    expect((await page.locator(".control .muted").boundingBox()).height).toBeLessThan(50);
    expect(await page.locator(".controls").evaluate((list) => list.scrollWidth)).toBe(390);
  });

  it("give way to a default that changed while the code had an error, over a reload and in a link", async () => {
    const source = (level) => sketch(`param("level", ${level})`);
    // This link has no defaults beside its values, as those of 0.1.0 have none.
    const page = await open(linkTo(source(0.2), { level: 0.8 }));
    await expectShown(page, grey(0.8));
    await page.getByLabel("Source").fill(`${source(0.4)}(`);
    await page.getByRole("alert").waitFor();
    await page.reload({ waitUntil: "commit" });
    await page.getByRole("alert").waitFor();
    await press(page, "Share");
    const other = await open(new URL(await page.getByLabel("Link").inputValue()).hash);
    await press(page, "Close");
    for (const each of [page, other]) {
      await each.getByLabel("Source").fill(source(0.4));
      await expectShown(each, grey(0.4));
      await each.getByLabel("Source").fill(source(0.2));
      await expectShown(each, grey(0.8));
    }
  });

  it("the next document starts at time 0", async () => {
    const page = await open(linkTo(SOURCE));
    await page.getByLabel("radius, as a number").waitFor();
    await page.getByLabel("Time in seconds").fill("47");
    await expectShown(page, (size) => render(star, { ...size, time: 47 }));
    await page.goto(home + linkTo(SOURCE, { radius: 0.9 }));
    await expectShown(page, (size) => render(star, { ...size, params: { radius: 0.9 } }));
    expect(await page.getByLabel("Time in seconds").inputValue()).toBe("0.00");
  });
});

describe("the Export panel", () => {
  const disc = sdf.circle(0.5).fill("gold");
  const withState = (state) =>
    `${sketch('sdf.circle(0.5).fill("gold")')}\nexport const state = ${JSON.stringify(state)};`;
  const exported = (options) => toGLSL(disc, { name: "shared", ...options });

  it("gives each target its own precision until one is chosen, and its vertex shader", async () => {
    const page = await open(linkTo(withState({})));
    for (const target of TARGETS) {
      await page.getByLabel("Target").selectOption(target);
      await until(() => code(page)).toBe(exported({ target }));
      expect(await page.getByLabel("Precision").inputValue()).toBe(targetInfo(target).precision);
      expect(await page.getByLabel("Vertex").isVisible()).toBe(compile(disc, { target }).vertex !== "");
    }
    await page.getByLabel("Target").selectOption("godot");
    await page.getByLabel("Precision").selectOption("exact");
    for (const [target, precision, ...extensions] of [
      ["cocos2dx", "native", "fsh", "vsh"],
      ["three", "exact", "frag", "vert"],
    ]) {
      await page.getByLabel("Target").selectOption(target);
      await until(() => page.getByRole("button", { name: "Download" }).isEnabled()).toBe(true);
      const files = [];
      for (const stage of ["Fragment", "Vertex"]) {
        await page.getByLabel(stage).check();
        const { name, bytes } = await downloaded(page, () => press(page, "Download"));
        files.push([name, String(bytes)]);
      }
      expect(files).toEqual([
        [`shared.${extensions[0]}`, exported({ target, precision })],
        [`shared.${extensions[1]}`, compile(disc, { target }).vertex],
      ]);
    }
    await page.getByLabel("Target").selectOption("godot");
    await until(() => code(page)).toBe(exported({ target: "godot", precision: "exact" }));
  });

  it("colours WGSL as WGSL, and downloads it as that", async () => {
    const page = await open(linkTo(withState({})));
    await page.getByLabel("Target").selectOption("wgsl");
    await until(() => code(page)).toBe(exported({ target: "wgsl" }));
    for (const [scope, word] of Object.entries({ keyword: "fn", type: "vec4f", meta: "@fragment", number: "1u" }))
      expect(await page.locator(`.hljs-${scope}`).allTextContents()).toContain(word);
    const { name, bytes } = await downloaded(page, () => press(page, "Download"));
    expect([name, String(bytes)]).toEqual(["shared.wgsl", exported({ target: "wgsl" })]);
  });

  it("writes the state that a target holds, says what is left, and refuses a mistake in either", async () => {
    const state = { blend: "multiply", cull: "back" };
    const page = await open(linkTo(withState(state)));
    const left = "Set in the host, since this file cannot hold it:";
    for (const target of TARGETS) {
      const [held, advice] = {
        unity: [state, ""],
        "cocos-creator": [state, ""],
        godot: [{ blend: "multiply" }, `${left} cull "back".`],
        tsl: [{}, `${left} blend "multiply", cull "back". Set the material's premultipliedAlpha too.`],
      }[target] ?? [{}, `${left} blend "multiply", cull "back". Its colour is premultiplied.`];
      await page.getByLabel("Target").selectOption(target);
      const alpha = target === "tsl" ? "straight" : "premultiplied";
      await until(() => code(page)).toBe(exported({ target, state: held, alpha }));
      expect(await page.locator(".advice").textContent()).toBe(advice);
      expect(await page.getByRole("button", { name: "Copy" }).isEnabled()).toBe(true);
    }
    await page.getByLabel("Target").selectOption("godot");
    await page.getByLabel("Source").fill(withState({ blend: "screen" }));
    await page.getByText('Left out, since godot does not have it: blend "screen".').waitFor();
    expect(await code(page)).toBe(exported({ target: "godot" }));
    await page.getByLabel("Source").fill(withState({ cull: "rear" }));
    await until(() => page.locator(".refusal").textContent()).toMatch(/state\.cull.*"rear"/);
  });

  it.each(TARGETS)("has code for %s whatever the state, and names each part that it left out", (target) => {
    for (const blend of ["alpha", "add", "multiply", "screen", "none"]) {
      const state = { blend, cull: "front", depthWrite: true, stencil: { func: "equal", ref: 1 } };
      const { fragment, advice } = exportFor(disc, { target, state });
      const held = Object.entries(state).filter(([key]) => !advice.includes(`${key} `));
      const alpha = advice.includes("is premultiplied") ? "premultiplied" : undefined;
      expect(fragment).toBe(toGLSL(disc, { target, alpha, state: Object.fromEntries(held) }));
      expect(advice === "").toBe(target === "unity" || target === "cocos-creator");
    }
  });
});

it("Save stops at the frame in view, and shows the image that it saves", async () => {
  const page = await open(linkTo(SOURCE), { reducedMotion: "no-preference" });
  await page.getByLabel("Size").selectOption("128×128");
  const seconds = async () => Number(await page.getByLabel("Time in seconds").inputValue());
  await until(seconds).toBeGreaterThan(0.1);
  await until(async () => (await shown(page)).width).toBe(128);
  await press(page, "Save…");
  const proof = async () => {
    const url = await page.locator(".proof:not(.veiled) canvas").evaluate((canvas) => canvas.toDataURL());
    return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  };
  const square = await proof();
  await expectShown(page, () => square);

  await page.getByLabel("Width").fill("60");
  const [tall, stopped] = [await proof(), await seconds()];
  expect(tall).toMatchObject({ width: 60, height: 128 });
  expectIdentical((await shown(page)).data, square.data);
  const saved = await downloaded(page, () => press(page, "Save"));
  expectIdentical(PNG.sync.read(saved.bytes).data, tall.data);
  await until(seconds).toBeGreaterThan(stopped);
});

it("the Field view calls a shape's field a distance, and a mask a value", async () => {
  const page = await open(linkTo(sketch('sdf.circle(0.5).fill("gold")')));
  await page.getByLabel("Field").check();
  await page.locator(".gpu").hover();
  await page.getByText(/^distance at fragCoord/).waitFor();
  await page.getByLabel("Source").fill(sketch("sdf.circle(0.5).mask()"));
  await page.getByText(/^value at fragCoord/).waitFor();
  expect(await page.locator(".inspector td").allTextContents()).toEqual(["1.00000000", "1.00000000"]);
});
