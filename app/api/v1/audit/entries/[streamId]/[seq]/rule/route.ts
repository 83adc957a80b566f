import { route } from "@/app/api/route-handler";
import { entryPlace } from "@/lib/services/audit/entries";
import { draftRuleFromCall, listRuleOptions, ruleQuery, ruleRequest } from "@/lib/services/audit/rule-from-call";

export const GET = route({ params: entryPlace, query: ruleQuery }, ({ actor, params, query }) =>
  listRuleOptions(actor, params, query),
);

export const POST = route({ params: entryPlace, body: ruleRequest }, ({ actor, params, body }) =>
  draftRuleFromCall(actor, params, body),
);
