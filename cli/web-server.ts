import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { SetupError } from "@/lib/host/setup-error";
import { explainMethodNotAllowed } from "./method-not-allowed";
import { pagesFolder } from "./pages";

const stillStarting: RequestListener = (_, response) => {
  response.writeHead(503, { "Content-Type": "application/json", "Retry-After": "2", Refresh: "2" });
  response.end(JSON.stringify({ error: { code: "starting", message: "Sluice is starting. Try again in a moment." } }));
};

/** Takes the port at once, so that a taken one is found before anything slow. Answers 503 until `servePages`. */
export async function listen(host: string, port: number) {
  let handle = stillStarting;
  const server = createServer((request, response) => handle(request, response));
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(
      error.code === "EADDRINUSE"
        ? `Port ${port} is already in use on ${host}. Stop the program that has it, or set PORT to another.`
        : `Can't listen on ${host}, port ${port} (${error.code}). Set HOST to an address of this machine, and PORT to one that you may use.`,
    );
  });

  return {
    /** Resolves to the function that stops serving. */
    async servePages({ dev }: { dev: boolean }): Promise<() => Promise<void>> {
      const { default: next } = await import("next");
      const pages = next({ dev, dir: pagesFolder, hostname: host, port, httpServer: server });
      await pages.prepare();
      const serve = pages.getRequestHandler();
      handle = (request, response) => {
        const isRoute = /^\/(api\/|mcp\/|login\/.|logout)/.test(request.url ?? "");
        if (isRoute && request.method !== "OPTIONS") explainMethodNotAllowed(request, response);
        return serve(request, response);
      };
      return async () => {
        server.close();
        // A live event stream never ends by itself. Its client reconnects and misses nothing.
        server.closeAllConnections();
        await pages.close();
      };
    },
  };
}
