import { route } from "@/app/api/route-handler";
import { listProviders } from "@/lib/services/settings/contact-providers";

export const GET = route({}, ({ actor }) => listProviders(actor));
