import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { anthropic } from "./model-protocols/anthropic";
import { chatCompletions, type Dialect } from "./model-protocols/chat-completions";
import type { Answer, Exchange, Protocol, Refusal, Sent } from "./model-protocols/protocol";
import { responses } from "./model-protocols/responses";

/** `write` answers by hand, for what no protocol allows. */
type Reply = string | Answer | Refusal | { hang: true } | { write(response: ServerResponse): void };

interface Options {
  /** Every reply is one JSON document, although the client asked for a stream. */
  whole?: boolean;
  /** What other paths answer, such as a list of models. */
  documents?: Record<string, object>;
}

function sendJson(response: ServerResponse, status: number, body: object, headers?: Record<string, string>) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** `base` is what follows the host in `base_url`, and `routes` are the APIs that the server has, by path. */
async function start(base: string, routes: Record<string, Protocol>, { whole, documents = {} }: Options = {}) {
  const requests: Sent[] = [];
  const refused: string[] = [];
  const scripted: Reply[] = [];
  let asked = 0;
  let responder: (request: Sent) => Reply | Promise<Reply> = () => "Done.";

  async function play(reply: Reply, protocol: Protocol, response: ServerResponse, request: Sent, serial: number) {
    const answer = typeof reply === "string" ? { text: reply } : reply;
    if ("hang" in answer) return;
    if ("write" in answer) return answer.write(response);
    if ("status" in answer) return sendJson(response, answer.status, protocol.error(answer), answer.headers);

    const exchange: Exchange = {
      request,
      serial,
      send: (data, event) =>
        response.write(
          `${event ? `event: ${event}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`,
        ),
      pause: async () => (answer.delayMs ? sleep(answer.delayMs) : undefined),
    };
    if (whole) return sendJson(response, 200, protocol.whole(answer, exchange));
    response.writeHead(200, { "content-type": "text/event-stream" });
    await protocol.stream(answer, exchange);
    if (answer.breaks === "drop") response.write("\n", () => response.destroy());
    else if (answer.breaks !== "stall") response.end();
  }

  const server = createServer(async (request, response) => {
    const { url: path = "", headers } = request;
    const protocol = routes[path];
    if (documents[path]) return sendJson(response, 200, documents[path]);
    if (!protocol) return sendJson(response, 404, { error: { message: "No such route" } });
    const body = await json(request).catch(() => null);
    if (body === null) return sendJson(response, 400, protocol.error({ status: 400, message: "The body is not JSON" }));

    const seen = Object.assign({}, body, { headers, path });
    requests.push(seen);
    const serial = ++asked;
    const fault = protocol.faultIn(seen);
    if (fault) refused.push(fault);
    const reply = fault ? { status: 400, message: fault } : (scripted.shift() ?? (await responder(seen)));
    await play(reply, protocol, response, seen, serial);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as { port: number };

  return {
    /** The brain's `base_url`. */
    url: `http://127.0.0.1:${port}${base}`,
    requests,
    /** Why the server refused each request that the real one would refuse. Those use up no scripted reply. */
    refused,
    documents,
    /** Queues replies, one for each request. */
    script: (...replies: Reply[]) => void scripted.push(...replies),
    /** Answers every request for which nothing is queued. Until set, the answer is "Done.". */
    respond(next: typeof responder) {
      responder = next;
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** A scripted model on loopback that speaks chat completions: OpenAI's, or another provider's dialect of them. */
export const startModelServer = (options: Options & { dialect?: Dialect } = {}) =>
  start("/v1", { "/v1/chat/completions": chatCompletions(options.dialect) }, options);

/** The same with both of OpenAI's APIs. */
export const startOpenAiServer = (options?: Options) =>
  start("/v1", { "/v1/chat/completions": chatCompletions(), "/v1/responses": responses }, options);

/** An Azure OpenAI resource. Its `url` is the one that the portal shows, and `deployments` names each one's model. */
export function startAzureServer(deployments: Record<string, string>) {
  const deployed = (protocol: Protocol): Protocol => ({
    ...protocol,
    faultIn: (request) => protocol.faultIn({ ...request, model: deployments[request.model] }),
  });
  return start("", {
    "/openai/v1/chat/completions": deployed(chatCompletions()),
    "/openai/v1/responses": deployed(responses),
  });
}

/** The same with Anthropic's Messages API. */
export const startAnthropicServer = (options?: Options) => start("", { "/v1/messages": anthropic }, options);

/** A server for another program's requests, which have many keys that Sluice's don't. It refuses none of them. */
export const startLenientServer = (protocols: Record<string, Protocol>) =>
  start(
    "",
    Object.fromEntries(Object.entries(protocols).map(([path, each]) => [path, { ...each, faultIn: () => false }])),
  );

export type ModelServer = Awaited<ReturnType<typeof start>>;
