/** The words and numbers of a shader's `main` with every call written out, as a driver compiles it. */
export function shaderSize(glsl: string): number {
  const sizes = new Map<string, number>();
  let [depth, size, name, word] = [0, 0, "", ""];
  for (const [token] of glsl.matchAll(/[\w.]+|[{}(]/g)) {
    if (token === "{") depth++;
    else if (token === "}") {
      if (--depth > 0) continue;
      sizes.set(name, size);
      size = 0;
    } else if (token !== "(") {
      word = token;
      if (depth > 0) size++;
    } else if (depth > 0) size += sizes.get(word) ?? 0;
    else name = word;
  }
  return sizes.get("main") ?? 0;
}
