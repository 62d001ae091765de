import { readFileSync, writeFileSync } from "node:fs";

// Writes the two binary files that the library needs as modules, so that they load wherever it does, with no request.

const FILES = [
  ["src/svg/resvg.embedded.ts", "@resvg/resvg-wasm/index_bg.wasm", "resvg-js, MPL-2.0: github.com/thx/resvg-js"],
  ["src/text/inter.embedded.ts", "inter-ui/variable/InterVariable.woff2", "Inter, OFL-1.1: github.com/rsms/inter"],
];

for (const [module, file, credit] of FILES) {
  const base64 = readFileSync(new URL(`../node_modules/${file}`, import.meta.url), "base64");
  writeFileSync(
    new URL(`../${module}`, import.meta.url),
    `/*! ${credit} */\nexport const BASE64: string = "${base64}";\n`,
  );
}
