import { fromBase64 } from "../../src/base64.js";
import { checkVersion, type Stored, toStored, VERSION } from "./stored.js";

// A link's fragment is share=VERSION.DATA, where DATA is JSON, deflated with a checksum, in base64url.

/** Far more than any source, and far less than a small link could be made to inflate to. */
const MOST_BYTES = 2 ** 24;

export async function encodeLink({ name, source, params }: Stored): Promise<string> {
  const packed = new Blob([JSON.stringify({ name, source, params })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `share=${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function decodeLink(text: string): Promise<Stored> {
  const [version, data] = text.split(".");
  checkVersion(version);
  const bytes = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform(part, sink) {
      size += part.length;
      if (size > MOST_BYTES) throw new RangeError("It is too large.");
      sink.enqueue(part);
    },
  });
  return toStored(
    await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).json(),
  );
}
