import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { survey } from "../dsl/passes/survey.js";
import { toPicture } from "../dsl/picture/discard.js";
import { deserialize, needsOf } from "../index.js";
import { resolveParams } from "../runtime/frame.js";
import { nameIn } from "../sources/dropped-files.js";
import { type Pairs, paramsOf } from "./arguments.js";
import { loadSource } from "./load.js";
import { serve } from "./serve.js";
import { checkExists } from "./sources.js";
import { keepRunning } from "./watch.js";

interface PreviewFlags {
  readonly port?: number;
  readonly param?: Pairs;
  readonly texture?: Pairs;
}

/** Shows a file in the playground's views, and again at each save. */
export async function preview(file: string, { port, param, texture }: PreviewFlags): Promise<void> {
  checkExists(file);
  const pages = new Set<ServerResponse>();
  /** A page that opens after a failure still gets the last good picture. */
  const latest = { picture: "", failure: "" };
  function tell(kind: keyof typeof latest, news: object): void {
    latest.failure = "";
    latest[kind] = `data: ${JSON.stringify({ name: basename(file), ...news })}\n\n`;
    for (const page of pages) page.write(latest[kind]);
  }
  function events(_: unknown, page: ServerResponse): void {
    page.writeHead(200, { "content-type": "text/event-stream" }).write(`:\n\n${latest.picture}${latest.failure}`);
    pages.add(page.on("close", () => pages.delete(page)));
  }
  /** The latest picture's texels, by their address. As text in the news, a large image would pass the limit on a string. */
  let texelsAt = new Map<string, Uint8Array>();
  function texels({ url = "" }: IncomingMessage, response: ServerResponse): void {
    const bytes = texelsAt.get(url.slice(url.lastIndexOf("/") + 1));
    response
      .writeHead(bytes ? 200 : 404, { "content-type": "application/octet-stream", "cache-control": "no-store" })
      .end(bytes);
  }
  let dropped = new Map<string, Uint8Array>();
  /** Takes the SVGs and fonts that the page holds. They stay in memory, and nothing of the user's is written over. */
  async function files(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const body = new Response(await buffer(request), {
        headers: { "content-type": `${request.headers["content-type"]}` },
      });
      const given = (await body.formData()).getAll("file") as File[];
      const read = given.map(async (each) => [nameIn(each.name), new Uint8Array(await each.arrayBuffer())] as const);
      dropped = new Map(await Promise.all(read));
      response.end();
      runAgain();
    } catch {
      response.writeHead(400).end();
    }
  }
  const { url } = await serve("preview.html", { events, files, texels }, port);
  console.log(`Previewing ${file} at ${url}`);
  const runAgain = keepRunning(
    async (run) => {
      const { graph, textures, state } = await loadSource(file, texture, { ...run, dropped });
      const picture = deserialize(graph);
      // These are only where the controls start, so a later save may drop one.
      if (!latest.picture) resolveParams("--param", survey([toPicture(file, picture).flattened.node]), paramsOf(param));
      const sketch = { graph: JSON.stringify(graph), needs: needsOf(picture) };
      const served: typeof texelsAt = new Map();
      const images = Object.entries(textures).map(([name, { data, ...image }]) => {
        const address = `texels?${randomUUID()}`;
        served.set(address, data);
        return [name, { ...image, address }];
      });
      tell("picture", { ...sketch, textures: Object.fromEntries(images), state, params: paramsOf(param) });
      texelsAt = served;
    },
    (failure) => tell("failure", { failure }),
  );
}
