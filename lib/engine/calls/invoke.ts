import { createHash } from "node:crypto";
import { moduleIdOf } from "@/lib/core/catalog/mcp-servers";
import { failure, type ToolResult } from "@/lib/core/catalog/tool";
import { firesHooks } from "@/lib/core/decision/checks";
import { isSluiceError, messageOf } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { formatBytes, limits } from "@/lib/core/limits";
import { isLongerThan } from "@/lib/core/text";
import type { Context } from "@/lib/engine/context/context";
import { moduleContext } from "@/lib/engine/context/module-context";
import { implementationOf, middlewareOf } from "@/lib/engine/context/tools";
import { withModuleMiddleware } from "@/lib/engine/middleware/module-middleware";
import { logger } from "@/lib/host/logger";
import type { ToolContext, ToolReturn, Wait } from "@/lib/modules/module";
import { type Db, silenceAllowedMs } from "@/lib/store/db";
import { isQueryError } from "@/lib/store/direct-query";
import type { AdmittedCall, ToolRun } from "./call";
import { forServerLog, realArguments } from "./call-secrets";

/** A tool either ran to its end, or has to wait and will be called again. */
export type ToolOutcome = ({ type: "ran" } & ToolRun) | ({ type: "waiting" } & Wait);

/** How long a tool has to stop after its signal aborts, before the engine continues without it. */
const graceMs = 3000;

/**
 * Looks up everything that a call needs, and returns the function that runs the tool on a client or a transaction. That
 * function needs no second connection, and turns whatever the tool returns or throws into an outcome.
 */
export async function prepareTool(call: AdmittedCall, waitingFor: Json | undefined, context: Context) {
  const { tool, params } = call;
  const middleware = middlewareOf(context.app, tool);
  // A hook's step is tried again after a fault in Sluice's own database, so that fault must not become its result.
  const isRetried = (error: unknown) => call.by.type === "hook" && isQueryError(error);
  const run = await bind(call, waitingFor, context).catch((error) => {
    if (isRetried(error)) throw error;
    return () => Promise.reject(error);
  });

  return async (db: Db): Promise<ToolOutcome> => {
    const began = performance.now();
    const stop = firesHooks(call) ? context.signal : context.workerSignal;
    const deadline = call.timeout === undefined ? undefined : AbortSignal.timeout(Math.ceil(call.timeout * 1000));
    let waiting: ToolOutcome | undefined;

    const attempt = async (signal: AbortSignal): Promise<ToolResult> => {
      const work = () => run(db, signal);
      const returned = await (tool.effect === "postgres"
        ? undoneOnFailure(db, work)
        : withGracePeriod(work(), signal)
      ).catch((error) =>
        tool.effect !== "outside" && isRetried(error) ? Promise.reject(error) : asReturn(error, tool.id),
      );
      if (!("waitingFor" in returned)) return resultOf(returned);
      waiting = { type: "waiting", ...returned };
      return resultOf({ data: null });
    };
    const signal = deadline ? AbortSignal.any([stop, deadline]) : stop;
    // A retry's delay is capped, because Postgres ends a transaction that stays idle for too long.
    const longestWaitMs = tool.effect === "postgres" ? silenceAllowedMs / 2 : undefined;
    const redact = (value: Json) => forServerLog(call, value, context);
    const raw = await withModuleMiddleware(
      middleware,
      { tool: tool.id, params, signal, longestWaitMs, redact },
      attempt,
    );
    context.workerSignal.throwIfAborted();
    if (waiting) return waiting;

    await context.secrets.refresh(context.app);
    const result = context.log.redaction.result(call.id, withinLimit(context.secrets.conceal(raw)));
    const ms = Math.round(performance.now() - began);
    if (result.success) return { type: "ran", ending: "succeeded", result, ms };
    if (stop.aborted)
      return {
        type: "ran",
        ending: "cancelled",
        result: { ...result, error: `cancelled: ${messageOf(stop.reason)}` },
        ms,
      };
    const error = deadline?.aborted ? `It took longer than its timeout of ${call.timeout} s.` : result.error;
    return { type: "ran", ending: "failed", result: { ...result, error }, ms };
  };
}

async function bind(call: AdmittedCall, waitingFor: Json | undefined, context: Context) {
  const implementation = implementationOf(call.tool);
  const params = call.tool.input.parse(await realArguments(call, context));
  const given: Omit<ToolContext, "signal"> = {
    ...(await moduleContext(moduleIdOf(call.tool), context)),
    idempotencyKey: createHash("sha256")
      .update(`${context.log.id}/${call.repeats ?? call.id}`)
      .digest("hex")
      .slice(0, 32),
    byAuthor: !firesHooks(call),
    waitingFor,
  };
  return (db: Db, signal: AbortSignal) => implementation.run(params, { ...given, db, signal });
}

/** The tool is the first to write in its transaction, so undoing all of that needs no savepoint. */
async function undoneOnFailure<T>(tx: Db, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await tx.$executeRaw`ROLLBACK AND CHAIN`;
    throw error;
  }
}

/** Waits for `work`, but no longer than the grace period once `signal` has aborted. */
function withGracePeriod<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const startTimer = () => {
      timer = setTimeout(reject, graceMs, signal.reason);
    };
    if (signal.aborted) startTimer();
    signal.addEventListener("abort", startTimer);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", startTimer);
    });
  });
}

function asReturn(error: unknown, tool: string): ToolReturn<unknown> {
  const expected = isSluiceError(error) || (error instanceof Error && /^(Abort|Timeout)Error$/.test(error.name));
  if (!expected) logger.warn({ tool, kind: error instanceof Error ? error.name : typeof error }, "A tool threw");
  const isTemporary = isSluiceError(error) && error.code === "unavailable";
  return { data: null, error: messageOf(error), metadata: isTemporary ? { passing: true } : {} };
}

function resultOf({ data, error, metadata = {} }: Extract<ToolReturn<unknown>, { data: unknown }>): ToolResult {
  return { success: error === undefined, data: (data ?? null) as Json, error: error ?? null, metadata };
}

function withinLimit(result: ToolResult): ToolResult {
  if (!isLongerThan(JSON.stringify(result), limits.resultBytes)) return result;
  return failure(
    `The tool ran, but its result is over the limit of ${formatBytes(limits.resultBytes)}. Ask it for less.`,
  );
}
