const modules = import.meta.glob("../../examples/*.ts", { eager: true });

/** Every example, as a name, a picture and its textures. */
export const EXAMPLES = Object.entries(modules).map(([path, { default: picture, textures }]) => [
  path.match(/([\w-]+)\.ts$/)[1],
  picture,
  textures,
]);
