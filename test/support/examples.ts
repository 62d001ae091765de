import { fileURLToPath } from "node:url";
import * as isoshade from "isoshade";
import * as text from "isoshade/text";
import { createJiti } from "jiti";
import { withConstantNames } from "../../src/sources/constant-names.js";
import { installNamingHook } from "../../src/sources/naming-hook.js";

const modules = import.meta.glob("../../examples/*.ts", { eager: true });

/** Every example, as a name, a picture and its textures. */
export const EXAMPLES = Object.entries(modules).map(([path, { default: picture, textures }]) => [
  path.match(/([\w-]+)\.ts$/)[1],
  picture,
  textures,
]);

/** An example's picture, with the names that the command line and the playground give it. */
export async function namedExample(name) {
  installNamingHook();
  const plain = createJiti(import.meta.url, { fsCache: false });
  const transform = (options) => ({ code: withConstantNames(plain.transform(options)) });
  const jiti = createJiti(import.meta.url, {
    fsCache: false,
    transform,
    virtualModules: { isoshade, "isoshade/text": text },
  });
  return jiti.import(fileURLToPath(new URL(`../../examples/${name}.ts`, import.meta.url)), { default: true });
}
