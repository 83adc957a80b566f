import { jsonText } from "@/lib/core/json";
import { logger } from "@/lib/host/logger";
import { authenticate } from "./authenticate";

export interface ServerEvent {
  /** Without a name, it is a `message`. */
  event?: string;
  id?: number;
  data: unknown;
}

const heartbeatMs = 15_000;

/**
 * Server-sent events. The next one is asked for only when the client has taken the last, so a slow reader costs no
 * memory. The signal given to `follow` aborts when the client disconnects.
 */
export async function eventStream<Item>(
  request: Request,
  follow: (signal: AbortSignal) => AsyncIterator<Item> | Promise<AsyncIterator<Item>>,
  eventOf: (item: Item) => ServerEvent,
): Promise<Response> {
  const closed = new AbortController();
  const events = await follow(closed.signal);
  let heartbeat: NodeJS.Timeout | undefined;

  async function close() {
    clearInterval(heartbeat);
    closed.abort();
    await events.return?.();
  }
  request.signal.addEventListener("abort", close);

  const text = new ReadableStream<string>({
    start(stream) {
      stream.enqueue("retry: 1000\n\n");
      heartbeat = setInterval(() => {
        if (stream.desiredSize === 1) stream.enqueue(": heartbeat\n\n");
        // A stream can outlast the token or the sign-in that opened it.
        authenticate(request).catch(close);
      }, heartbeatMs).unref();
    },
    async pull(stream) {
      const next = await events.next().catch((err: unknown) => {
        if (!closed.signal.aborted) logger.warn({ err }, "A live stream failed");
      });
      if (next && !next.done) return stream.enqueue(frameOf(eventOf(next.value)));
      clearInterval(heartbeat);
      stream.close();
    },
    cancel: close,
  });

  return new Response(text.pipeThrough(new TextEncoderStream()), {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      // Compression and proxies would hold events back until a buffer fills.
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    },
  });
}

function frameOf({ event, id, data }: ServerEvent): string {
  return `${event ? `event: ${event}\n` : ""}${id ? `id: ${id}\n` : ""}data: ${jsonText(data)}\n\n`;
}
