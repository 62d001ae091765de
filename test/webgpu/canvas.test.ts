import { fileURLToPath } from "node:url";
import { render, uv, vec3 } from "isoshade";
import { decodePNG, encodePNG } from "isoshade/node";
import { PNG } from "pngjs";
import { afterEach, beforeAll, expect, it } from "vitest";
import { bundle } from "../../scripts/bundle.js";
import { pixelAt } from "../support/compare.js";
import { chunk, FORMS, makeFile, packed, WIDTH } from "../support/png-files.js";
import { errorsIn, inWebGPUBrowser, visit } from "../support/site.js";
import { until } from "../support/until.js";

const [RED, GREEN, BLUE] = [0, 1, 2].map((lit) => [0, 1, 2, 3].map((at) => (at === lit || at === 3 ? 255 : 0)));
const urlOf = (file, type = "image/png") => `data:${type};base64,${Buffer.from(file).toString("base64")}`;
const tagOf = (file) => `<img src="${urlOf(file)}">`;
const plain = ({ width, height, data }) => ({ width, height, data: [...data] });
const withNotes = (...notes) => makeFile(6, 8, false, false, notes).file;

inWebGPUBrowser(
  "a renderer on a canvas",
  (gpu) => {
    let page;
    let errors;
    beforeAll(async () => {
      page = await gpu.newPage({ viewport: { width: 8, height: 16 } });
      errors = errorsIn(page);
      const script = await bundle(fileURLToPath(new URL("page.ts", import.meta.url)));
      await visit(page, {
        "": '<body style="margin: 0"><script type="module" src="app.js"></script>',
        "app.js": script,
      });
      await page.evaluate(async () => {
        window.canvas = newCanvas();
        window.renderer = await createRenderer(canvas);
        window.DOT = { width: 1, height: 1 };
      });
    });
    afterEach(() => expect(errors.splice(0)).toEqual([]));

    /** The texels of the `<img>` in some HTML, or of a bitmap made from its file with some options. */
    const texelsOf = (html, options) =>
      page.evaluate(
        async ([html, options]) => {
          const image = await imageIn(html);
          const source = options ? await createImageBitmap(await (await fetch(image.src)).blob(), options) : image;
          const { width, height, data } = await renderer.image(source);
          return { width, height, data: [...data] };
        },
        [html, options],
      );

    it("shows the CPU's bytes at once and at each size, on an OffscreenCanvas too", async () => {
      const sizes = [
        { width: 5, height: 3 },
        { width: 2, height: 7 },
      ];
      const shown = await page.evaluate(async (sizes) => {
        const [picture, other] = [iso.vec3(iso.uv, 1), new OffscreenCanvas(1, 1)];
        return [
          [canvas, renderer],
          [other, await createRenderer(other)],
        ].map(([canvas, renderer]) =>
          [...sizes, { width: 0, height: 0 }].map((size) => {
            renderer.draw(picture, size);
            return shownOn(canvas);
          }),
        );
      }, sizes);
      const expected = [...sizes, sizes[1]].map((size) => [...render(vec3(uv, 1), size).data]);
      expect(shown).toEqual([expected, expected]);
    });

    it("blends with the page as its alpha says: grey on white, and white on black", async () => {
      await page.evaluate(async () => {
        for (const [colour, background] of [
          [0.5, "white"],
          [1, "black"],
        ]) {
          const canvas = document.body.appendChild(newCanvas());
          Object.assign(canvas.style, { display: "block", background });
          await (await createRenderer(canvas)).draw(iso.vec4(colour, colour, colour, 0.5), { width: 8, height: 8 });
        }
      });
      const shot = PNG.sync.read(await page.screenshot());
      expect(Math.abs(pixelAt(shot, 4, 4)[0] - 191)).toBeLessThanOrEqual(1);
      expect(Math.abs(pixelAt(shot, 4, 12)[0] - 128)).toBeLessThanOrEqual(1);
    });

    it("keeps its last picture when a draw fails", async () => {
      const outcomes = await page.evaluate(async () => {
        const [broken, size, outcomes] = [iso.uv.y, { width: 2, height: 2 }, []];
        await renderer.draw("red", DOT);
        window.breaksShaders = true;
        for (const args of [
          [broken, size],
          [broken, size],
          [1, { width: 32_000, height: 2 }],
          [1, { params: { a: 1 } }],
          [1, { target: {} }],
        ])
          outcomes.push([await failureOf(() => renderer.draw(...args)), shownOn(canvas)]);
        window.breaksShaders = false;
        return outcomes;
      });
      const messages = [/^ShaderError.*mistake/s, /^ShaderError/, /Make it smaller/, /no param "a"/, /takes no target/];
      expect(outcomes).toEqual(messages.map((message) => [expect.stringMatching(message), RED]));
    });

    it("has the texels of an <img> that Node has, whatever its colours, depth and Exif notes", async () => {
      const turned = (turn) => Buffer.from(`4d4d002a0000000800010112000300000001000${turn}000000000000`, "hex");
      const tagged = [withNotes(chunk("gAMA", packed([100_000], 32))), withNotes(chunk("cICP", [12, 13, 0, 1]))];
      for (const [at, file] of [
        ...tagged,
        ...FORMS.filter(([, depth]) => depth <= 8).map(([type, depth]) => makeFile(type, depth, true, type < 4).file),
        ...[2, 3, 4, 5, 6, 7, 8].map((turn) => makeFile(2, 8, false, false, [chunk("eXIf", turned(turn))]).file),
      ].entries())
        expect(await texelsOf(tagOf(file)), `file ${at}`).toEqual(plain(decodePNG(file)));
      for (const file of tagged)
        expect(await texelsOf(tagOf(file), { premultiplyAlpha: "none", colorSpaceConversion: "none" })).toEqual(
          plain(decodePNG(file)),
        );
    });

    it("has straight alpha from a premultiplied bitmap", async () => {
      const { file, pixels } = makeFile(6, 8, false, false, []);
      const premultiplied = (bytes) =>
        bytes.map((byte, at) => (at % 4 < 3 ? Math.round((byte * bytes[at | 3]) / 255) : byte));
      const { data } = await texelsOf(tagOf(file), { premultiplyAlpha: "premultiply" });
      expect(premultiplied(data)).toEqual(premultiplied(pixels.flat()));
    });

    it.each(['<img srcset="URL 2x">', `<img srcset="URL ${WIDTH}w" sizes="100px">`, '<img src="URL" width="50">'])(
      "has all of the file's pixels in %s",
      async (html) => {
        const file = withNotes(chunk("tEXt", `Title\0${html}`));
        expect(await texelsOf(html.replace("URL", urlOf(file)))).toEqual(plain(decodePNG(file)));
      },
    );

    it.each([
      ['width="20" height="10"', 20],
      ["", 300],
    ])("has the whole of an SVG with `%s`", async (size, width) => {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1" ${size}><rect x="1" width="1" height="1" fill="red"/></svg>`;
      const { data, ...found } = await texelsOf(`<img src="${urlOf(svg, "image/svg+xml")}">`);
      expect([found, data.slice(0, 4), data.slice(-4)]).toEqual([{ width, height: width / 2 }, [0, 0, 0, 0], RED]);
    });

    it("takes a canvas, a bitmap and a video as they are at the call", async () => {
      const texels = await page.evaluate(async () => {
        const source = Object.assign(newCanvas(), { width: 2, height: 2 });
        const reads = [renderer.image(source)];
        const paint = (fillStyle) => Object.assign(source.getContext("2d"), { fillStyle }).fillRect(0, 0, 2, 2);
        for (const colour of ["red", "lime"]) {
          paint(colour);
          reads.push(renderer.image(source));
        }
        const bitmap = await createImageBitmap(source);
        reads.push(renderer.image(bitmap));
        bitmap.close();
        const video = Object.assign(document.createElement("video"), {
          muted: true,
          srcObject: source.captureStream(),
        });
        // Video is YUV, in which white is one of the few colours that stay the same.
        const painting = setInterval(paint, 20, "white");
        paint("white");
        await video.play();
        clearInterval(painting);
        reads.push(renderer.image(video));
        return (await Promise.all(reads)).map(({ data }) => [...data.subarray(0, 4)]);
      });
      expect(texels).toEqual([[0, 0, 0, 0], RED, GREEN, GREEN, [255, 255, 255, 255]]);
    });

    it("keeps draws in order while one waits for its <img>, and draws its own canvas", async () => {
      const shown = await page.evaluate(
        async (html) => {
          const sampled = iso.texture("main").sample(iso.uv);
          await Promise.all([
            renderer.draw(sampled, { textures: { main: await imageIn(html) } }),
            renderer.draw("red", DOT),
          ]);
          const first = shownOn(canvas);
          await renderer.draw(sampled.bgra, { textures: { main: canvas } });
          return [first, shownOn(canvas)];
        },
        tagOf(withNotes(chunk("tEXt", "Title\0new"))),
      );
      expect(shown).toEqual([RED, BLUE]);
    });

    it("says how to draw an <img> on a target that does not last, and then does so at once", async () => {
      const [failure, shown] = await page.evaluate(
        async (html) => {
          const [device, canvas] = [deviceOf(window.canvas), new OffscreenCanvas(1, 1)];
          const [context, guest] = [canvas.getContext("webgpu"), await createRenderer(device)];
          context.configure({ device, format: "rgba8unorm" });
          const [picture, textures] = [iso.texture("main").sample(iso.uv), { main: await imageIn(html) }];
          const target = context.getCurrentTexture();
          const drawn = failureOf(() => guest.draw(picture, { textures, target }));
          target.destroy();
          const failure = await drawn;
          await guest.image(textures.main);
          canvas.width = 1;
          context.configure({ device, format: "rgba8unorm" });
          guest.draw(picture, { textures, target: context.getCurrentTexture() });
          return [failure, shownOn(canvas)];
        },
        tagOf(encodePNG(render("red", { width: 1, height: 1 }))),
      );
      expect([failure, shown]).toEqual([expect.stringContaining("await renderer.image(img)"), RED]);
    });

    it("shares a canvas with another, whichever is made, draws or is destroyed first", async () => {
      const shown = await page.evaluate(async () => {
        const [canvas, shown] = [newCanvas(), []];
        const [first, second] = await Promise.all([createRenderer(canvas), createRenderer(canvas)]);
        async function draw(renderer, colour) {
          await renderer.draw(colour, DOT);
          shown.push(shownOn(canvas));
        }
        await draw(second, "red");
        await draw(first, "lime");
        second.destroy();
        shown.push(shownOn(canvas));
        first.destroy();
        await draw(await createRenderer(canvas), "blue");
        return shown;
      });
      expect(shown).toEqual([RED, GREEN, GREEN, BLUE]);
    });

    it("says what to do with no WebGPU, no adapter or a canvas that is taken, and leaves the canvas free", async () => {
      const outcomes = await page.evaluate(async () => {
        const [canvas, outcomes] = [newCanvas(), []];
        for (const value of [undefined, { requestAdapter: async () => null }]) {
          Object.defineProperty(navigator, "gpu", { value, configurable: true });
          outcomes.push(await failureOf(() => createRenderer(canvas)));
        }
        delete navigator.gpu;
        return [...outcomes, await failureOf(() => createRenderer(canvas.getContext("2d").canvas))];
      });
      const messages = [/no WebGPU here.*isoshade\/regl/, /no adapter.*isoshade\/regl/, /gave no WebGPU context/];
      expect(outcomes).toEqual(messages.map((message) => expect.stringMatching(message)));
    });

    it("asks again for an adapter, which a browser that has just started refuses", async () => {
      const shown = await page.evaluate(async () => {
        navigator.gpu.requestAdapter = async () => delete navigator.gpu.requestAdapter && null;
        const canvas = newCanvas();
        await (await createRenderer(canvas)).draw("red", DOT);
        return shownOn(canvas);
      });
      expect(shown).toEqual(RED);
    });

    it("gets a new device by itself, and shows what was drawn while it had none", async () => {
      const during = await page.evaluate(async () => {
        await renderer.draw("red", DOT);
        const device = deviceOf(canvas);
        device.destroy();
        await device.lost;
        await renderer.draw("blue", DOT);
        return failureOf(() => renderer.read("red"));
      });
      expect(during).toMatch(/^ContextLostError: The WebGPU device is lost/);
      await until(() => page.evaluate(() => shownOn(canvas))).toEqual(BLUE);
    });

    it("gives no pixels from a read that a crash of the driver interrupts, and gets its picture back", async () => {
      const devtools = await gpu.browser.newBrowserCDPSession();
      // A dialog holds the page's task open while the driver goes down.
      page.once("dialog", (dialog) => devtools.send("Browser.crashGpuProcess").then(() => dialog.accept()));
      const outcomes = await page.evaluate(async () => {
        document.body.replaceChildren(Object.assign(canvas, { style: "width: 8px; height: 16px" }));
        await renderer.draw("red", DOT);
        const works = [() => renderer.read("red", { width: 3000, height: 1 }), () => alert("crash now")];
        return Promise.all([...works, () => renderer.bake(iso.uv.x), () => renderer.draw("lime")].map(failureOf));
      });
      const lost = expect.stringMatching(/^ContextLostError/);
      expect(outcomes).toEqual([lost, "none", lost, "none"]);
      // After a crash Chromium's drawImage gives nothing of a WebGPU canvas, whatever that shows.
      await until(async () => pixelAt(PNG.sync.read(await page.screenshot()), 4, 4)).toEqual(GREEN);
      expect(await page.evaluate(async () => [...(await renderer.read("blue")).data])).toEqual(BLUE);
    });
  },
  ["--disable-domain-blocking-for-3d-apis"],
);
