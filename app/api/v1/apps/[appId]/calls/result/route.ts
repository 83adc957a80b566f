import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { customResult, reportCustomResult } from "@/lib/services/outside-agents/custom-calls";

export const POST = route({ params, body: customResult, maxBytes: limits.resultBytes, takesAppToken: true }, (input) =>
  reportCustomResult(input.actor, input.params.appId, input.body),
);
