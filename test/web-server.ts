import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type Json, parseJson } from "@/lib/core/json";

export interface Seen {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  json?: Json;
}

/** An object as `body` is sent as JSON. */
export type Page = { status?: number; headers?: Record<string, string>; body?: string | object } | "hang" | "drop";

/** A loopback HTTP server for one test. It answers with what is in `next`, and then with what `serve` gives. */
export async function startWebServer(serve: (request: Seen) => Page | Promise<Page> = () => ({ body: "ok" })) {
  const requests: Seen[] = [];
  const next: Page[] = [];
  const server = createServer(async (request, response) => {
    const { method = "", url: path = "", headers } = request;
    const body = await text(request);
    const seen = { method, path, headers, body, json: parseJson(body) };
    requests.push(seen);

    const page = next.shift() ?? (await serve(seen));
    if (page === "drop") request.socket.destroy();
    if (typeof page === "string") return;
    const isJson = typeof page.body === "object" && !Buffer.isBuffer(page.body);
    response.writeHead(page.status ?? 200, {
      "content-type": isJson ? "application/json" : "text/plain",
      ...page.headers,
    });
    response.end(isJson ? JSON.stringify(page.body) : page.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, requests, next };
}
