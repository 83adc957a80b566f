import { z } from "zod";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { deleteSession, getSession, renameSession, sessionName } from "@/lib/services/chats/sessions";

export const GET = route({ params }, ({ actor, params }) => getSession(actor, params.id));

export const PATCH = route({ params, body: z.object({ name: sessionName }) }, async ({ actor, params, body }) => {
  await renameSession(actor, params.id, body.name);
  return getSession(actor, params.id);
});

export const DELETE = route({ params }, ({ actor, params }) => deleteSession(actor, params.id));
