import { z } from "zod";
import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { draftFromWords, requestInWords } from "@/lib/services/drafts/from-words";

export const POST = route({ params, body: z.object({ request: requestInWords }) }, ({ actor, params, body, request }) =>
  draftFromWords(actor, { ...params, ...body }, request.signal),
);
