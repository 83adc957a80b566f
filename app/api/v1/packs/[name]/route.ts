import { fileBody } from "@/app/api/file-body";
import { packParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { preconditionOf, withETag } from "@/app/api/versioned";
import { deletePack, getPack } from "@/lib/services/packs/packs";
import { savePack } from "@/lib/services/packs/save-pack";

export const GET = route({ params }, async ({ actor, params }) => withETag(await getPack(actor, params.name)));

export const PUT = route({ params, ...fileBody }, async ({ actor, params, body, request }) =>
  withETag(await savePack(actor, { name: params.name, yaml: body, replaces: preconditionOf(request.headers) })),
);

export const DELETE = route({ params }, ({ actor, params }) => deletePack(actor, params.name));
