import { z } from "zod";
import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { requestInWords } from "@/lib/services/drafts/from-words";
import { draftsMatching } from "@/lib/services/drafts/matching-drafts";

export const POST = route({ params, body: z.object({ request: requestInWords }) }, async ({ actor, params, body }) => ({
  drafts: await draftsMatching(actor, { ...params, ...body }),
}));
