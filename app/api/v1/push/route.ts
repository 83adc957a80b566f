import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { pushFiles, pushRequest } from "@/lib/services/push/push";

export const POST = route({ body: pushRequest, maxBytes: limits.pushBytes }, ({ actor, body }) =>
  pushFiles(actor, body),
);
