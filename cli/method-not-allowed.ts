import { once } from "node:events";
import { type IncomingMessage, request, type ServerResponse } from "node:http";
import { methodNotAllowed } from "@/lib/core/errors";

/**
 * Next answers a method that a route lacks with a bare 405, before any of Sluice's code runs. This holds that answer
 * back, and sends it with an `Allow` header and the error that every other failure has.
 */
export function explainMethodNotAllowed(incoming: IncomingMessage, response: ServerResponse): void {
  const { writeHead, end } = response;
  const { method = "", url } = incoming;
  const isBare = () => response.statusCode === 405 && !response.hasHeader("allow");

  async function explain(): Promise<void> {
    const allow = await allowedMethods(incoming, url);
    const body = Buffer.from(JSON.stringify({ error: methodNotAllowed(method, allow) }));
    const headers = { allow, "content-type": "application/json", "content-length": body.length };
    Reflect.apply(writeHead, response, [405, headers]);
    Reflect.apply(end, response, [body]);
  }

  response.writeHead = (...args: unknown[]) => (isBare() ? response : Reflect.apply(writeHead, response, args));
  response.end = (...args: unknown[]) => {
    if (!isBare()) return Reflect.apply(end, response, args);
    response.end = () => response;
    explain().catch((error) => response.destroy(error));
    return response;
  };
}

/** Only Next knows a route's methods, and it tells them in its answer to OPTIONS. */
async function allowedMethods({ socket }: IncomingMessage, path: string | undefined): Promise<string> {
  const asking = request({ method: "OPTIONS", host: socket.localAddress, port: socket.localPort, path, agent: false });
  const [answer] = (await once(asking.end(), "response")) as [IncomingMessage];
  return answer.resume().headers.allow ?? "";
}
