// Plain JavaScript with only Node's own modules: an agent starts this for every event, and waits for it.
import { text } from "node:stream/consumers";
import { addressOf } from "./app-address.js";

/**
 * Longer than the server's own deadline, and shorter than the 30 s after which an agent may continue without an answer.
 */
const timeoutMs = 28_000;

/**
 * Passes an agent's hook event from standard input to Sluice, and prints the answer. With no answer, a call is
 * blocked by exit code 2. Other events only warn: there, 2 would drop the user's prompt or keep the agent from stopping.
 * @param {string} appId
 * @param {string | undefined} agentId
 * @param {() => Promise<typeof import("./agent-events")>} loadAdapters Slow, so it is called only after a failure.
 */
export async function hook(appId, agentId, loadAdapters) {
  const event = await text(process.stdin);
  try {
    // A server from before there were other agents has only the first address.
    const route = agentId === undefined ? "claude-code" : `agents/${encodeURIComponent(agentId)}`;
    process.stdout.write(await post(addressOf(`/api/v1/apps/${encodeURIComponent(appId)}/${route}`), event));
  } catch (error) {
    const adapters = await loadAdapters().catch(() => undefined);
    const blocks = adapters?.mayBeCall(event, agentId) ?? true;
    const outcome = blocks ? "Sluice could not check this call, so it was not run." : "Sluice missed this event.";
    const reason = `${outcome} ${error instanceof Error ? error.message : error}`;
    if (blocks && adapters) process.stdout.write(adapters.printedDenial(reason, agentId));
    process.stderr.write(`${reason}\n`);
    process.exitCode = blocks ? 2 : 1;
  }
}

/**
 * @param {ReturnType<typeof addressOf>} address
 * @param {string} body
 */
async function post({ url, headers }, body) {
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const signal = AbortSignal.timeout(timeoutMs);
  /** @type {import("node:http").IncomingMessage} */
  const response = await new Promise((resolve, reject) => {
    request(url, { method: "POST", headers: { ...headers, "content-type": "application/json" }, signal }, resolve)
      .on("error", ({ message }) =>
        reject(new Error(`No answer from ${url.origin} (${message}). Start Sluice, or set SLUICE_URL.`)),
      )
      .end(body);
  });
  const answer = await text(response);
  const parsed = jsonIn(answer);
  if (response.statusCode === 200 && parsed) return answer;
  throw new Error(parsed?.error?.message ?? `${url.origin} answered ${response.statusCode} and may not be Sluice.`);
}

/** @param {string} source */
function jsonIn(source) {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
