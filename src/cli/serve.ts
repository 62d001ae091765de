import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const VIEWER = new URL("../viewer/", import.meta.url);
const TYPES: Readonly<Record<string, string>> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export type Routes = Readonly<Record<string, (request: IncomingMessage, response: ServerResponse) => void>>;

/**
 * Serves a page of the built viewer, and some routes beside it, on loopback. Other users and other sites can reach
 * that too, so everything lies under a path that they cannot guess.
 */
export async function serve(page: string, routes: Routes, port = 0): Promise<{ url: string; server: Server }> {
  const base = `/${randomUUID()}/`;
  const files = new Set(readdirSync(VIEWER));
  const server = createServer((request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = path.startsWith(base) ? path.slice(base.length) || page : "";
    if (Object.hasOwn(routes, name)) return routes[name](request, response);
    if (!files.has(name)) return response.writeHead(404).end("Open the whole address that isoshade printed.");
    response
      .writeHead(200, { "content-type": `${TYPES[extname(name)]}; charset=utf-8` })
      .end(readFileSync(new URL(name, VIEWER)));
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((cause) => {
    throw new Error(`Port ${port} is taken or not allowed. Choose another with --port, or leave it out.`, { cause });
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`, server };
}
