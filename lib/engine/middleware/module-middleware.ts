import { setTimeout as sleep } from "node:timers/promises";
import { failure, type ToolResult } from "@/lib/core/catalog/tool";
import type { Json, JsonObject } from "@/lib/core/json";
import type { ModuleMiddleware, ModuleMiddlewareOf } from "@/lib/core/spec/middleware";
import { excerpt } from "@/lib/core/text";
import { logger } from "@/lib/host/logger";

type Run = (signal: AbortSignal) => Promise<ToolResult>;

interface Call {
  /** The tool's dotted id. */
  tool: string;
  params: JsonObject;
  signal: AbortSignal;
  longestWaitMs?: number;
  /** Takes the secrets out of a value that goes into the server's log. */
  redact?(value: Json): Json;
}

/** How long a call that has timed out gets to stop, so that a retry doesn't run beside it. */
const graceMs = 2000;
const loggedBytes = 4096;

/** Runs a call inside its module's middleware, the first entry outermost. */
export function withModuleMiddleware(entries: ModuleMiddleware[], call: Call, run: Run): Promise<ToolResult> {
  const wrap = (inner: Run, entry: ModuleMiddleware): Run => {
    if (entry.name === "audit") return (signal) => audit(entry, { ...call, signal }, inner);
    if (entry.name === "retry") return (signal) => retry(entry, { ...call, signal }, inner);
    return (signal) => timeout(entry, { ...call, signal }, inner);
  };
  return entries.filter(({ enabled }) => enabled).reduceRight(wrap, run)(call.signal);
}

async function audit(config: ModuleMiddlewareOf<"audit">, call: Call, run: Run) {
  const { tool, params, signal, redact = (value) => value } = call;
  const hidden = config.redact_keys.map((key) => key.toLowerCase());
  const hide = (key: string, value: unknown) => (hidden.includes(key.toLowerCase()) ? "[REDACTED]" : value);
  const shown = (value: Json) => excerpt(JSON.stringify(redact(value), hide), loggedBytes);

  const start = performance.now();
  const result = await run(signal);
  const line = {
    tool,
    success: result.success,
    ms: Math.round(performance.now() - start),
    ...(config.log_params && { params: shown(params) }),
    ...(config.log_result && { result: shown(result.data) }),
    ...(config.log_errors && result.error && { failure: excerpt(String(redact(result.error)), loggedBytes) }),
  };
  logger.info(line, "Tool call");
  return result;
}

async function retry(
  config: ModuleMiddlewareOf<"retry">,
  { signal, longestWaitMs = Infinity }: Call,
  run: Run,
): Promise<ToolResult> {
  const firstMs = config.base_delay_ms ?? (config.base_delay ?? 1) * 1000;
  const longestMs = Math.min(longestWaitMs, config.max_delay_ms ?? (config.max_delay ?? 30) * 1000);
  const isListed = (error: string) => config.retry_on.some((text) => error.toLowerCase().includes(text.toLowerCase()));

  for (let attempts = 1; ; attempts++) {
    const result = await run(signal);
    const mayRetry = !result.success && (config.retry_on.length === 0 || isListed(result.error ?? ""));
    const waitMs = Math.min(longestMs, config.backoff === "fixed" ? firstMs : firstMs * 2 ** (attempts - 1));
    if (mayRetry && attempts < config.max_attempts && (await waited(waitMs, signal))) continue;
    return { ...result, metadata: { ...result.metadata, attempts } };
  }
}

async function timeout({ seconds }: ModuleMiddlewareOf<"timeout">, { tool, signal }: Call, run: Run) {
  const call = new AbortController();
  const settled = new AbortController();
  const cancel = () => call.abort(signal.reason);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel, { signal: settled.signal });

  let timedOut = false;
  async function expire(): Promise<ToolResult> {
    timedOut = await waited(seconds * 1000, settled.signal);
    if (timedOut) call.abort();
    await waited(graceMs, settled.signal);
    return failure("The call did not stop.");
  }

  const result = await Promise.race([run(call.signal), expire()]).finally(() => settled.abort());
  if (!timedOut || result.success) return result;
  const error = `${tool} timed out after ${seconds} s, the limit that its module's timeout middleware sets.`;
  return { ...result, error, metadata: { ...result.metadata, timed_out: true } };
}

/** Waits for `ms`. Returns false if `signal` aborted first. */
function waited(ms: number, signal: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal }).catch(() => false);
}
