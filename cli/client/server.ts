import { hostname } from "node:os";
import path from "node:path";
import { type ErrorCode, messageOf, SluiceError, statusOfError } from "@/lib/core/errors";
import { isObject, jsonText, parseObject } from "@/lib/core/json";
import type { Connection } from "./connection";
import { clientFolder, randomId, readJsonFile, updateJsonFile } from "./files";

/** The server and the app that a request goes to, and its token. */
export type Target = Pick<Connection, "url" | "token" | "appId">;

type ServerRequest = { method: string; route?: string; body?: unknown; timeoutMs: number };

/** Calls one of the server's routes for this machine, under `/machines/ID`. */
export async function callServer<Answer>(target: Target, { route = "", ...request }: ServerRequest): Promise<Answer> {
  return callApp(target, { ...request, route: `/machines/${await machineId()}${route}` });
}

/**
 * Calls one of the app's routes. Anything but an answer from Sluice throws `unavailable`, so that the sign-in
 * page of a hotel's network is never taken for a revoked token.
 */
export async function callApp<Answer>(
  { url, token, appId }: Target,
  { method, route = "", body, timeoutMs }: ServerRequest,
): Promise<Answer> {
  const address = `${url}/api/v1/apps/${encodeURIComponent(appId)}${route}`;
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const init = { method, headers, redirect: "manual", signal: AbortSignal.timeout(timeoutMs) } as const;
  const { status, answer } = await fetch(address, { ...init, body: body === undefined ? undefined : jsonText(body) })
    .then(async (response) => ({ status: response.status, answer: parseObject(await response.text()) }))
    .catch((error) => {
      throw new SluiceError("unavailable", `No answer from ${url} (${messageOf(error.cause ?? error)}).`);
    });
  if (status === 200 && typeof answer?.release === "string") return answer as Answer;
  const { code, message } = isObject(answer?.error) ? answer.error : { code: null, message: null };
  if (typeof message !== "string")
    throw new SluiceError("unavailable", `${url} answered ${status} and may not be Sluice.`);
  throw new SluiceError(statusOfError[code as ErrorCode] === status ? (code as ErrorCode) : "unavailable", message);
}

export function machineName(): string {
  return hostname().slice(0, 100) || "unnamed";
}

async function machineId(): Promise<string> {
  const file = path.join(clientFolder(), "machine.json");
  return readJsonFile<{ id: string }>(file)?.id ?? updateJsonFile(file, { id: randomId() }, ({ id }) => id);
}
