import { createHmac } from "node:crypto";
import { POST } from "@/app/api/v1/apps/[appId]/inbound/[provider]/route";
import { chatWith, eventually } from "./chat";

/** Posts to a provider's address. Returns the answer's body, with its HTTP status as `code`. */
export async function postEvent(appId: string, provider: string, request: RequestInit) {
  const params = Promise.resolve({ appId, provider });
  const response = await POST(new Request("http://localhost/inbound", { method: "POST", ...request }), { params });
  return { code: response.status, ...(await response.json()) };
}

export function signed(payload: object | string, secret: string, headers: Record<string, string> = {}) {
  const body = typeof payload === "string" ? payload : JSON.stringify(payload);
  const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  return { body, headers: { "content-type": "application/json", "x-signature-256": signature, ...headers } };
}

/** The chat that an event went to, once it has nothing more to do. */
export async function settledChat({ sessionId }: { sessionId: string }, sluice: Parameters<typeof chatWith>[2]) {
  const chat = chatWith(sessionId, "", sluice);
  await eventually(async () => (await chat.session()).status).toBe("idle");
  return chat;
}
