import { z } from "zod";
import { fileResponse } from "@/app/api/file-response";
import { idParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { isHtml } from "@/lib/core/file-types";
import { openFile } from "@/lib/services/chats/files";

const params = idParams.extend({ path: z.array(z.string()) });
const query = z.object({ inline: z.stringbool().default(false) });

export const GET = route({ params, query }, async ({ actor, params, query }) => {
  const path = params.path.join("/");
  return fileResponse(path, await openFile(actor, params.id, path), query.inline && isHtml(path));
});
