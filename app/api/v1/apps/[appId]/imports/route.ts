import { appParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { limits } from "@/lib/core/limits";
import { importRecords, importSettings } from "@/lib/services/imports/import-records";
import { importBatch } from "@/lib/services/imports/schemas";

export const GET = route({ params: appParams, takesAppToken: true }, ({ actor, params }) =>
  importSettings(actor, params.appId),
);

export const POST = route(
  { params: appParams, body: importBatch, maxBytes: 2 * limits.resultBytes, takesAppToken: true },
  ({ actor, params, body }) => importRecords(actor, params.appId, body),
);
