import { addressOf } from "@/cli/app-address.js";
import { messageOf } from "@/lib/core/errors";
import { SetupError } from "@/lib/host/setup-error";
import type { PushedFile, PushedVersion } from "@/lib/services/push/push";

const timeoutMs = 60_000;

/** What the server holds at a route, if anything. */
export async function read<T>(route: string): Promise<T | undefined> {
  const answer = await ask<T>(route, { method: "GET" });
  return answer.error?.code === "not_found" ? undefined : unlessRefused(answer);
}

/** Saves all of the files or none of them. */
export async function saveTogether(files: PushedFile[], dryRun = false): Promise<PushedVersion[]> {
  const headers = { "content-type": "application/json" };
  const body = JSON.stringify({ files, dryRun });
  const { error, saved } = await ask<{ saved: PushedVersion[] }>("push", { method: "POST", headers, body });
  if (error) throw new SetupError(`${error.message}\nNothing was pushed.`);
  return saved;
}

type Answer<T> = T & { error?: { code: string; message: string } };

async function ask<T>(route: string, request: { method: string; headers?: Record<string, string>; body?: string }) {
  if (!process.env.SLUICE_TOKEN) throw new SetupError("Set SLUICE_TOKEN to a token from Settings → API tokens.");
  const { url, headers } = addressOf(`/api/v1/${route}`);
  const response = await fetch(url, {
    ...request,
    headers: { ...request.headers, ...headers },
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  }).catch((error) => {
    const cause = messageOf(error.cause ?? error);
    throw new SetupError(`No answer from ${url.origin} (${cause}). Start Sluice, or set SLUICE_URL.`);
  });

  const answer = (await response.json().catch(() => undefined)) as Answer<T> | undefined;
  if (answer && (response.ok || answer.error?.message)) return answer;
  throw new SetupError(`${url.origin} answered ${response.status} and may not be Sluice. Check SLUICE_URL.`);
}

function unlessRefused<T>(answer: Answer<T>): T {
  if (answer.error) throw new SetupError(answer.error.message);
  return answer;
}
