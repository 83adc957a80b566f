import { eventStream } from "@/app/api/event-stream";
import { route } from "@/app/api/route-handler";
import { followInbox } from "@/lib/services/inbox/inbox";

export const GET = route({}, ({ actor, request }) =>
  eventStream(
    request,
    (signal) => followInbox(actor, signal),
    () => ({ event: "changed", data: {} }),
  ),
);
