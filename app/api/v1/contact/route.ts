import { route } from "@/app/api/route-handler";
import { getContact } from "@/lib/services/settings/contact";

export const GET = route({}, ({ actor }) => getContact(actor));
