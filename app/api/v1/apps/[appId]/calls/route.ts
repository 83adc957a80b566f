import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { customCall, decideCustomCall } from "@/lib/services/outside-agents/custom-calls";

export const POST = route({ params, body: customCall, maxBytes: limits.resultBytes, takesAppToken: true }, (input) =>
  decideCustomCall(input.actor, input.params.appId, input.body),
);
