import { appParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { receiveEvent } from "@/lib/services/machines/receive-event";
import { eventDelivery, machineId } from "@/lib/services/machines/schemas";

export const POST = route(
  // The limit is doubled, because the decision and the redaction markers are added to an event that may be at its
  // limit.
  {
    params: appParams.extend({ machineId }),
    body: eventDelivery,
    maxBytes: 2 * limits.resultBytes,
    takesAppToken: true,
  },
  ({ actor, params, body }) => receiveEvent(actor, params, body),
);
