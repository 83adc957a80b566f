import { route } from "@/app/api/route-handler";
import { auditSettingsChange, changeAuditSettings, getAuditSettings } from "@/lib/services/audit/deleted-chats";

export const GET = route({}, getAuditSettings);
export const PUT = route({ body: auditSettingsChange }, ({ actor, body }) => changeAuditSettings(actor, body));
