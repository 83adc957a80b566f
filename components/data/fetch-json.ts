import { readJsonText } from "@/lib/core/json";
import { useConnection } from "./connection";
import { errorOf, throwUnreachable } from "./failure";

/** Reads one of Sluice's routes. Every failure is a `SluiceError` whose message can be shown. */
export async function fetchJson<Body>(path: string, init?: RequestInit): Promise<Body> {
  const response = await fetchOk(path, init);
  return response
    .text()
    .then(readJsonText<Body>)
    .catch(throwUnreachable);
}

/** Like `fetchJson`, for a route that returns text. */
export async function fetchText(path: string): Promise<string> {
  const response = await fetchOk(path);
  return response.text().catch(throwUnreachable);
}

async function fetchOk(path: string, init?: RequestInit): Promise<Response> {
  function unreachable(): never {
    if (!init?.signal?.aborted) useConnection.setState("unreachable");
    throwUnreachable();
  }

  const response = await fetch(path, init).catch(unreachable);
  // An error that isn't JSON comes from a proxy in front of Sluice.
  const refusal = response.ok ? undefined : await response.json().catch(unreachable);
  useConnection.setState(response.status === 401 ? "signed out" : "connected");
  if (response.ok) return response;
  throw errorOf({ ...refusal.error, diagnostics: refusal.diagnostics });
}
