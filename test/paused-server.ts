import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A loopback HTTP server for one test, which answers no request until `release` is called. */
export async function startPausedServer() {
  const bodies: string[] = [];
  const waiting: ServerResponse[] = [];
  let status: number | undefined;
  const server = createServer(async (request, response) => {
    bodies.push(await text(request));
    if (status) response.writeHead(status).end();
    else waiting.push(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    bodies,
    /** Answers the waiting requests, and all later ones, with this status. */
    release(answer = 200) {
      status = answer;
      for (const response of waiting.splice(0)) response.writeHead(answer).end();
    },
  };
}
