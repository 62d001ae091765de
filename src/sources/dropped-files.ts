// Files that are dropped on the playground or the preview page. Code reads one by its name, as it would from a disk.

/** The files that are read by code, as opposed to being only textures. */
export const isFont = (name: string): boolean => /\.(ttf|otf|ttc|woff2?)$/i.test(name);
export const isArtwork = (name: string): boolean => isFont(name) || /\.svg$/i.test(name);

/** What a dropped file is known by: the last part of a path or a URL. macOS gives accents apart from their letters. */
export function nameIn(path: unknown): string {
  const text = path instanceof URL ? decodeURIComponent(path.pathname) : String(path);
  return text.replace(/^.*[\\/]/, "").normalize();
}

/** What `readFile` gives for some bytes: text, if its options name an encoding. */
export function asRead<Bytes extends Uint8Array>(bytes: Bytes, options: unknown): Bytes | string {
  const encoding = typeof options === "string" ? options : Object(options).encoding;
  return encoding ? new TextDecoder(encoding).decode(bytes) : bytes;
}
