import { render, uv, vec3 } from "isoshade";
import { expect, inject, it, onTestFinished } from "vitest";
import { launch } from "../../scripts/browser.js";
import { newPageIn } from "../support/gpu.js";

// WEBGL_lose_context tells the page at once. A real crash does not: until the task ends, every call just fails.

it.each(inject("drivers"))("a crash of %s in the middle of a task gives no wrong image or error", async (driver) => {
  const browser = await launch(driver, ["--disable-domain-blocking-for-3d-apis"]);
  onTestFinished(() => browser.close());
  const [page, devtools] = [await newPageIn(browser), await browser.newBrowserCDPSession()];
  // A dialog holds the page's task open while the driver goes down.
  page.on("dialog", (dialog) => devtools.send("Browser.crashGpuProcess").then(() => dialog.accept()));

  const { reads, outcomes, shown } = await page.evaluate(async () => {
    const [canvas, spare, size] = [
      document.createElement("canvas"),
      new OffscreenCanvas(1, 1),
      { width: 2, height: 2 },
    ];
    const [renderer, old, fresh] = [createRenderer(canvas), iso.uv.x, iso.vec3(iso.uv, 1)];
    const regl = createREGL({ gl: spare.getContext("webgl2") });
    const mesh = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], uvs: [0, 0, 1, 0, 0, 1] };
    const [guest, material] = [createRenderer(regl), createMaterial(regl, old, mesh)];
    const outcome = (work) => {
      try {
        work();
        return "done";
      } catch (error) {
        return error.name;
      }
    };

    // The crash comes between the framebuffer's check and the reading of its pixels.
    const gl = canvas.getContext("webgl2");
    const reads = [[...renderer.read(old, size).data]];
    gl.readPixels = (...args) => {
      delete gl.readPixels;
      alert("crash now");
      while (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE);
      gl.readPixels(...args);
    };
    const outcomes = {
      interrupted: outcome(() => reads.push([...renderer.read(old, size).data])),
      isKnown: gl.isContextLost(),
      read: outcome(() => renderer.read(fresh, size)),
      bake: outcome(() => renderer.bake(old, size)),
      createRenderer: outcome(() => createRenderer(spare)),
      createMaterial: outcome(() => createMaterial(regl, fresh, mesh)),
      draw: outcome(() => renderer.draw(fresh, size)),
      drawInRegl: outcome(() => guest.draw(fresh)),
      drawMesh: outcome(() => material.draw()),
    };
    await new Promise((done) => canvas.addEventListener("webglcontextrestored", () => setTimeout(done)));
    const copy = new OffscreenCanvas(2, 2).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return { reads, outcomes, shown: [...copy.getImageData(0, 0, 2, 2).data] };
  });

  const lost = "ContextLostError";
  expect(outcomes).toEqual({
    ...{ interrupted: lost, isKnown: false, read: lost, bake: lost, createRenderer: lost, createMaterial: lost },
    ...{ draw: "done", drawInRegl: "done", drawMesh: "done" },
  });
  expect(reads).toEqual([[...render(uv.x, { width: 2, height: 2 }).data]]);
  expect(shown).toEqual([...render(vec3(uv, 1), { width: 2, height: 2 }).data]);
});
