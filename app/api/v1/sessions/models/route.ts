import { route } from "@/app/api/route-handler";
import { listModelChoices } from "@/lib/services/settings/models";

export const GET = route({}, async ({ actor }) => ({ models: await listModelChoices(actor) }));
