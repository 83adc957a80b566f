import { route } from "@/app/api/route-handler";
import { getDefaultModel } from "@/lib/services/settings/models";

export const GET = route({}, async ({ actor }) => ({ defaultModel: await getDefaultModel(actor) }));
