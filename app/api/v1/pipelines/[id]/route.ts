import { fileBody } from "@/app/api/file-body";
import { idParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { preconditionOf, withETag } from "@/app/api/versioned";
import { deletePipeline, getPipeline, savePipeline } from "@/lib/services/pipelines/pipelines";

export const GET = route({ params }, async ({ actor, params }) => withETag(await getPipeline(actor, params.id)));

export const PUT = route({ params, ...fileBody }, async ({ actor, params, body, request }) =>
  withETag(await savePipeline(actor, { name: params.id, text: body, replaces: preconditionOf(request.headers) })),
);

export const DELETE = route({ params }, ({ actor, params }) => deletePipeline(actor, params.id));
