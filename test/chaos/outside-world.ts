import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { startModelServer } from "@/test/model-server";

export const callsInTurn = 5;

export type Health = "well" | "failing" | "hanging";

/** The model, and the receivers of the webhook, the outside session's pipe and the audit stream. Each fails on demand. */
export async function startOutsideWorld() {
  const healthOf: Record<"model" | "webhook", Health> = { model: "well", webhook: "well" };

  // Every command is unique: it leaves the user's message and its own round in a file.
  const model = await startModelServer();
  model.respond(({ messages }) => {
    model.requests.length = 0;
    if (healthOf.model === "hanging") return { hang: true };
    if (healthOf.model === "failing") return { status: 503, message: "Overloaded" };
    const asked = messages.findLastIndex(({ role }: { role: string }) => role === "user");
    const round = messages.slice(asked).filter(({ role }: { role: string }) => role === "tool").length;
    if (round === callsInTurn) return "Done.";
    const mark = `${messages[asked].content}-${round}`;
    return { calls: [{ id: mark, name: "Bash", args: { command: `echo ${mark} >> ran; sleep 0.05` } }] };
  });

  /** The `Idempotency-Key` of each request, by its body. */
  const deliveries = new Map<string, string[]>();
  const webhook = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    deliveries.set(body, [...(deliveries.get(body) ?? []), String(request.headers["idempotency-key"])]);
    if (healthOf.webhook !== "hanging") response.writeHead(healthOf.webhook === "failing" ? 500 : 200).end();
  });
  await once(webhook.listen(0, "127.0.0.1"), "listening");

  /** The destination answers each request once `available` has resolved. */
  const destination = { bodies: [] as string[], available: Promise.resolve() };
  const destinationServer = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    destination.bodies.push(body);
    await destination.available;
    response.end();
  });
  await once(destinationServer.listen(0, "127.0.0.1"), "listening");

  /** Each accepted line of the audit stream, as `streamId/seq head`. Its receiver is as well as the webhook is. */
  const auditLines = new Set<string>();
  const auditServer = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined || healthOf.webhook === "hanging") return;
    if (healthOf.webhook === "failing") return void response.writeHead(500).end();
    for (const line of body.trimEnd().split("\n")) {
      const { streamId, seq, head } = JSON.parse(line);
      auditLines.add(`${streamId}/${seq} ${head}`);
    }
    response.end();
  });
  await once(auditServer.listen(0, "127.0.0.1"), "listening");

  return {
    auditLines,
    auditUrl: `http://127.0.0.1:${(auditServer.address() as AddressInfo).port}`,
    destination,
    destinationUrl: `http://127.0.0.1:${(destinationServer.address() as AddressInfo).port}`,
    healthOf,
    deliveries,
    modelUrl: model.url,
    webhookUrl: `http://127.0.0.1:${(webhook.address() as AddressInfo).port}/hook`,
    async close() {
      for (const server of [webhook, destinationServer, auditServer]) server.close().closeAllConnections();
      await model.close();
    },
  };
}

export type OutsideWorld = Awaited<ReturnType<typeof startOutsideWorld>>;
