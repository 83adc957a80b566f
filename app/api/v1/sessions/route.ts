import { route } from "@/app/api/route-handler";
import { listSessions, sessionsQuery } from "@/lib/services/chats/sessions";

export const GET = route({ query: sessionsQuery }, ({ actor, query }) => listSessions(actor, query));
