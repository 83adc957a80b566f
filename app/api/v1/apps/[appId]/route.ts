import { fileBody } from "@/app/api/file-body";
import { appParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { preconditionOf, withETag } from "@/app/api/versioned";
import { deleteApp, getApp, saveApp } from "@/lib/services/apps/apps";

export const GET = route({ params }, async ({ actor, params }) => withETag(await getApp(actor, params.appId)));

export const PUT = route({ params, ...fileBody }, async ({ actor, params, body, request }) =>
  withETag(await saveApp(actor, { appId: params.appId, yaml: body, replaces: preconditionOf(request.headers) })),
);

export const DELETE = route({ params }, ({ actor, params }) => deleteApp(actor, params.appId));
