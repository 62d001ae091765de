import { alphaTest, param, position, render, time, uv, vec4 } from "isoshade";
import { PNG } from "pngjs";
import { afterEach, beforeEach, expect, it } from "vitest";
import { differingPixels, expectIdentical, pixelAt } from "../support/compare.js";
import { graphOf, onEachDriverAsShipped } from "../support/gpu.js";

const picture = alphaTest(vec4(uv, time.sin().mul(param("gain", 1)), position.length()), 0.3);

/** Runs in the page: counts what WebGL is asked to make and delete. */
function countResources() {
  window.live = {
    Program: new Set(),
    Shader: new Set(),
    Framebuffer: new Set(),
    Texture: new Set(),
    Buffer: new Set(),
  };
  window.links = 0;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [kind, set] of Object.entries(live)) {
      const [create, remove] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
      prototype[`create${kind}`] = function (...args) {
        const made = create.apply(this, args);
        set.add(made);
        return made;
      };
      prototype[`delete${kind}`] = function (made) {
        set.delete(made);
        remove.call(this, made);
      };
    }
    const { linkProgram, shaderSource } = prototype;
    prototype.linkProgram = function (program) {
      links++;
      linkProgram.call(this, program);
    };
    prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, window.breaksShaders ? source.replace("void main() {", "$& mistake;") : source);
    };
  }
  window.liveCounts = () => Object.values(live).map((set) => set.size);
  window.newCanvas = () => document.createElement("canvas");
}

onEachDriverAsShipped("a renderer", (gpu) => {
  let page;
  const inPage = (script) => page.evaluate(script, graphOf(picture));
  beforeEach(async () => {
    page = await gpu.newPage();
    await page.evaluate(countResources);
  });
  afterEach(() => page.close());

  it("compiles a picture once, whatever the time, params, size and way of drawing", async () => {
    const [first, last] = await inPage((graph) => {
      const [renderer, picture] = [createRenderer(newCanvas()), revive(graph)];
      renderer.draw(picture);
      const first = links;
      for (let step = 1; step < 6; step++) {
        const options = { width: step * 3, height: 4, time: step, mouse: [step, 1], params: { gain: step } };
        for (const way of ["draw", "read", "bake"]) renderer[way](picture, options);
      }
      renderer.draw(revive(graph));
      return [first, links];
    });
    expect(first).toBeGreaterThan(0);
    expect(last).toBe(first);
  });

  it("throws the compiler's log, and leaks nothing over 100 edits of which some fail", async () => {
    const { errors, counts } = await inPage(() => {
      const [renderer, errors, counts] = [createRenderer(newCanvas()), [], []];
      let shown;
      for (let edit = 0; edit < 100; edit++) {
        window.breaksShaders = edit % 3 === 1;
        const next = iso.uv.x.mul(edit + 2);
        try {
          renderer.read(next, { width: 2, height: 2 });
          if (shown) renderer.release(shown);
          shown = next;
        } catch ({ name, message, log }) {
          errors.push({ name, message, log });
        }
        counts.push(liveCounts());
      }
      return { errors, counts };
    });
    expect(errors).toHaveLength(33);
    expect(errors[0]).toEqual({
      name: "ShaderError",
      message: expect.stringContaining("mistake"),
      log: expect.stringContaining("mistake"),
    });
    expect(counts[99]).toEqual(counts[3]);
  });

  it("blends with the page as its alpha says: grey on white, and white on black", async () => {
    await inPage(() => {
      document.body.style.margin = "0";
      for (const [colour, background] of [
        [0.5, "white"],
        [1, "black"],
      ]) {
        const canvas = document.body.appendChild(newCanvas());
        Object.assign(canvas.style, { display: "block", background });
        createRenderer(canvas).draw(iso.vec4(colour, colour, colour, 0.5), { width: 8, height: 8 });
      }
    });
    const shot = PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 16 } }));
    expect(Math.abs(pixelAt(shot, 4, 4)[0] - 191)).toBeLessThanOrEqual(1);
    expect(Math.abs(pixelAt(shot, 4, 12)[0] - 128)).toBeLessThanOrEqual(1);
  });

  it.each([
    [2, "width: 100px; height: 100px; padding: 7px; border: 3px solid"],
    [1.25, ""],
  ])("a 100 px canvas at pixel ratio %d has its resolution and mouse in device pixels", async (ratio, style) => {
    const sharp = await gpu.newPage({ deviceScaleFactor: ratio });
    await sharp.evaluate((css) => {
      document.body.innerHTML = `<canvas width="100" height="100" style="position: fixed; left: 0; top: 0; ${css}">`;
      window.tracker = trackCanvas(document.querySelector("canvas"));
    }, style);
    await sharp.mouse.move(...[20, 60].map((offset) => offset + (style ? 10 : 0)));
    const drawn = await sharp.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const [renderer, bytes] = [createRenderer(canvas), new Uint8Array(4)];
      for (let frame = 0; frame < 3; frame++)
        renderer.draw(iso.vec4(iso.mouse, iso.resolution.x, 255).div(255), tracker.frame());
      const gl = canvas.getContext("webgl2");
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      return [...bytes.subarray(0, 3), canvas.height];
    });
    expect(drawn).toEqual([20, 40, 100, 100].map((length) => length * ratio));
    await sharp.close();
  });

  it("reads an image wider than any framebuffer", async () => {
    const frame = { width: 17_001, height: 3, time: 1 };
    expectIdentical(await gpu.read(picture, frame), render(picture, frame).data);
  });

  it("draws into your own regl's framebuffer, reads whatever your state, and leaves the regl working", async () => {
    const { drawn, read, left, after } = await inPage((graph) => {
      const regl = createREGL({ gl: newCanvas().getContext("webgl2") });
      const framebuffer = regl.framebuffer(2, 1);
      const before = liveCounts();
      const renderer = createRenderer(regl);
      let drawn;
      let read;
      framebuffer.use(() => {
        regl.clear({ color: [0, 0, 1, 1] });
        renderer.draw(iso.discardIf([1, 0, 0, 0.4], iso.uv.x.lessThan(0.5)));
        drawn = [...regl.read()];
      });
      regl({
        blend: { enable: true, func: { src: "zero", dst: "one" } },
        scissor: { enable: true, box: { x: 0, y: 0, width: 1, height: 1 } },
        cull: { enable: true, face: "front" },
      })(() => {
        read = [...renderer.read(revive(graph), { width: 5, height: 4 }).data];
      });
      renderer.destroy();
      regl.clear({ color: [0, 1, 0, 1], framebuffer });
      return {
        drawn,
        read,
        left: liveCounts().map((count, at) => count - before[at]),
        after: [...regl.read({ framebuffer })],
      };
    });
    expect(drawn).toEqual([0, 0, 255, 255, 102, 0, 153, 255]);
    expect(read).toEqual([...render(picture, { width: 5, height: 4 }).data]);
    expect(left).toEqual([0, 0, 0, 0, 0]);
    expect(after.slice(0, 4)).toEqual([0, 255, 0, 255]);
  });

  it("on a WebGL1 regl draws natively, and refuses exact precision with the fix", async () => {
    const { bytes, message } = await inPage((graph) => {
      const regl = createREGL(newCanvas());
      const bytes = [...createRenderer(regl).read(revive(graph), { width: 9, height: 6 }).data];
      try {
        createRenderer(regl, { precision: "exact" });
      } catch ({ message }) {
        return { bytes, message };
      }
    });
    expect(differingPixels(bytes, render(picture, { width: 9, height: 6 }).data, 1)).toBe(0);
    expect(message).toMatch(/Use WebGL2.*, or precision: "native"/);
  });

  it("brings the picture back after a lost context, and never reads a blank one", async () => {
    const { before, after, during, reread } = await inPage(async (graph) => {
      const [canvas, picture] = [newCanvas(), revive(graph)];
      const renderer = createRenderer(canvas);
      const event = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
      renderer.draw(picture, { width: 8, height: 8, time: 1 });
      const before = canvas.toDataURL();
      const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      control.loseContext();
      await event("webglcontextlost");
      const during = await Promise.try(() => renderer.read(picture)).catch((error) => error.message);
      control.restoreContext();
      await event("webglcontextrestored");
      return { before, after: canvas.toDataURL(), during, reread: [...renderer.read(picture).data] };
    });
    expect(after).toBe(before);
    expect(during).toMatch(/context is lost/);
    expect(reread).toEqual([...render(picture, { width: 8, height: 8 }).data]);
  });

  it("draws from a listener that hears of the context's return before regl does", async () => {
    const shown = await inPage(async () => {
      const canvas = newCanvas();
      const event = (name) => new Promise((done) => canvas.addEventListener(name, () => setTimeout(done)));
      canvas.addEventListener("webglcontextrestored", () => renderer.draw("blue", { width: 1, height: 1 }));
      const renderer = createRenderer(canvas);
      const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      renderer.draw("red");
      control.loseContext();
      await event("webglcontextlost");
      control.restoreContext();
      await event("webglcontextrestored");
      return [...renderer.image(canvas).data];
    });
    expect(shown).toEqual([0, 0, 255, 255]);
  });

  it("keeps working while 40 others come and go, and a canvas can be used again", async () => {
    const results = await inPage(() => {
      const [first, kept] = [createRenderer(newCanvas()), []];
      for (let count = 0; count < 40; count++) {
        kept.push(newCanvas());
        const other = createRenderer(kept[count]);
        other.draw(iso.uv.x);
        other.destroy();
      }
      return [first, createRenderer(kept[39])].map((renderer) => [
        ...renderer.read("red", { width: 1, height: 1 }).data,
      ]);
    });
    expect(results).toEqual([
      [255, 0, 0, 255],
      [255, 0, 0, 255],
    ]);
  });

  it("refuses what it cannot work with, and says why", async () => {
    for (const [script, message] of [
      ["createRenderer(null)", /must be a canvas or a regl instance/],
      ["createRenderer(newCanvas().getContext('2d').canvas)", /gave no WebGL2 context/],
      ["createRenderer(newCanvas()).draw(1, { width: 32000, height: 2 })", /only \d+×2 pixels/],
      ["createRenderer(newCanvas()).draw(iso.uv)", /must be a picture/],
      ["createRenderer(newCanvas()).draw(1, { params: { a: 1 } })", /no param "a"/],
      [
        "{ const renderer = createRenderer(newCanvas()); renderer.destroy(); renderer.destroy(); renderer.draw(1); }",
        /is destroyed/,
      ],
    ])
      await expect(page.evaluate(script), script).rejects.toThrow(message);
  });
});
