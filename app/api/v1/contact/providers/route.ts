import { route } from "@/app/api/route-handler";
import { listContactProviders } from "@/lib/services/settings/contact-providers";

export const GET = route({}, ({ actor }) => listContactProviders(actor));
