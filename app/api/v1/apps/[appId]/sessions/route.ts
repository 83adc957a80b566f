import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { createSession, newSession } from "@/lib/services/chats/sessions";

export const POST = route({ params, body: newSession }, async ({ actor, params, body }) =>
  Response.json(await createSession(actor, { ...body, ...params }), { status: 201 }),
);
