import { readdirSync, writeFileSync } from "node:fs";
import { bake, render, texture, uv, vec3 } from "isoshade";
import { decodePNG, encodePNG } from "isoshade/node";
import { expect, it } from "vitest";
import { workspace } from "../support/cli.js";
import { onOneDriver } from "../support/gpu.js";
import { addressIn, until } from "../support/until.js";
import { DROPPED } from "./dropped.js";
import { expectShown, visitor } from "./page.js";
import { drop, photo } from "./site.js";

const sourceWith = (gain) =>
  `import { param, texture } from "isoshade";\nexport default texture("photo").sample().rgb.mul(param("gain", ${gain}));`;
const gained = (gain) => (size) => render(texture("photo").sample().rgb.mul(gain), { ...size, textures: { photo } });

/** Runs in the page. */
async function storedRecords() {
  const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
  const database = await result(indexedDB.open("keyval-store"));
  return result(database.transaction("keyval").objectStore("keyval").count());
}

onOneDriver("preview", (gpu) => {
  it("gives each image that was dropped during an error to the texture of its name, and outlives a --param", async () => {
    const both =
      'import { param, texture } from "isoshade";\nexport default texture("sky").sample().rgb.sub(texture("ground").sample().rgb.mul(0.5))';
    const { start, path } = workspace({ "a.ts": `${both}.mul(param("gain", 1)` });
    const page = await (await visitor(gpu.page.context().browser())).newPage();
    await page.goto(await addressIn(start("preview", "a.ts", "--param", "gain=0.5")));
    await page.getByRole("alert").waitFor();
    const textures = { sky: photo, ground: render(0.4, { width: 1, height: 1 }) };
    for (const [name, image] of Object.entries(textures)) {
      await drop(page, `${name}.png`, encodePNG(image));
      await page.getByText(`${name}.png is ready`).waitFor();
    }
    const picture = texture("sky").sample().rgb.sub(texture("ground").sample().rgb.mul(0.5));
    for (const [ending, gain] of [
      ['.mul(param("gain", 1))', 0.5],
      ["", 1],
    ]) {
      writeFileSync(path("a.ts"), both + ending);
      await expectShown(page, (size) => render(picture.mul(gain), { ...size, textures }));
    }
    writeFileSync(path("a.ts"), "export default 0.5;");
    await page.getByText("ground.png", { exact: true }).waitFor();
  });

  it("shows the low digits of floats and of 16-bit files, whether exported, named or dropped", async () => {
    const source = `import { bake, texture, uv, vec3 } from "isoshade";
      export const textures = { own: bake(uv.x.sub(uv.y), { width: 7, height: 5 }) };
      const [own, named, dropped] = ["own", "named", "dropped"].map((name) => texture(name).sample().r);
      export default vec3(own, named, dropped).mul(999).fract();`;
    const [own, named, dropped] = [uv.x.sub(uv.y), uv, uv.y].map((value) => bake(value, { width: 7, height: 5 }));
    const { start } = workspace({ "a.ts": source, "a.png": encodePNG(named) });
    const page = await (await visitor(gpu.page.context().browser())).newPage();
    await page.goto(await addressIn(start("preview", "a.ts", "--texture", "named=a.png")));
    await page.getByLabel("Image for dropped").waitFor();
    await drop(page, "dropped.png", encodePNG(dropped));
    const textures = { own, named: decodePNG(encodePNG(named)), dropped: decodePNG(encodePNG(dropped)) };
    const reds = Object.keys(textures).map((name) => texture(name).sample().r);
    await expectShown(page, (size) =>
      render(
        vec3(...reds)
          .mul(999)
          .fract(),
        { ...size, textures },
      ),
    );
  });

  it("reads a dropped font in place of the file of its name, and leaves the folder as it was", async () => {
    const [name, bytes, , picture] = DROPPED[1];
    const source = `import { readFile } from "node:fs/promises";
      import { readFont, text } from "isoshade/text";
      export default text("Hello", { font: await readFont(await readFile("fonts/${name}")) }).fill("tomato").over("white");`;
    const { start, folder } = workspace({ "a.ts": source });
    const page = await (await visitor(gpu.page.context().browser())).newPage();
    await page.goto(await addressIn(start("preview", "a.ts")));
    await page.getByRole("alert").getByText(name).waitFor();
    await drop(page, name, bytes);
    await expectShown(page, (size) => render(picture, size));
    expect(readdirSync(folder)).toEqual(["a.ts"]);
  });

  it("keeps tuned values and dropped images over a reload, until the default changes", async () => {
    const { start, path } = workspace({ "a.ts": sourceWith(1) });
    const page = await (await visitor(gpu.page.context().browser())).newPage();
    await page.goto(await addressIn(start("preview", "a.ts", "--param", "gain=0.5")));
    const gain = page.getByLabel("gain, as a number");
    expect(await gain.inputValue()).toBe("0.5");
    await drop(page, "é.png", encodePNG(photo));
    await expectShown(page, gained(0.5));
    await until(() => page.evaluate(storedRecords)).toBe(1);
    await gain.fill("0.25");
    await page.reload();
    await expectShown(page, gained(0.25));

    writeFileSync(path("a.ts"), "export default (;");
    await page.getByRole("alert").waitFor();
    await page.reload();
    await expectShown(page, gained(0.25));
    writeFileSync(path("a.ts"), sourceWith(0.75));
    await until(() => gain.inputValue()).toBe("0.75");
    await page.reload();
    await expectShown(page, gained(0.75));
  });
});
