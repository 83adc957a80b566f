import { route } from "@/app/api/route-handler";
import { readGuide } from "@/lib/services/settings/first-steps";

export const GET = route({}, async ({ actor }) => ({ guide: await readGuide(actor) }));
