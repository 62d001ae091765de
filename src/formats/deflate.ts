import { joined } from "./chunks.js";

/**
 * Compresses parts as one zlib stream. It takes the next part while the last is compressed, and runs no further ahead.
 * A pipe would not do, since Node's `CompressionStream` queues thousands of parts before it pushes back.
 */
export async function* deflated(parts: AsyncIterable<Uint8Array<ArrayBuffer>>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new CompressionStream("deflate");
  const [writer, packed]: [WritableStreamDefaultWriter<BufferSource>, Uint8Array[]] = [writable.getWriter(), []];
  const drained = readable.pipeTo(new WritableStream({ write: (bytes) => void packed.push(bytes) }));
  // A failure is thrown where the promise is awaited, which may be later or never.
  const ignore = (): void => {};
  drained.catch(ignore);
  let written = Promise.resolve();
  try {
    for await (const part of parts) {
      await written;
      written = writer.write(part);
      written.catch(ignore);
      if (packed.length > 0) yield joined(packed.splice(0));
    }
    await Promise.all([written, writer.close(), drained]);
    if (packed.length > 0) yield joined(packed);
  } finally {
    writer.abort().catch(ignore);
  }
}
