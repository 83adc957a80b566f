import { fileResponse } from "@/app/api/file-response";
import { idParams } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { openAttachment } from "@/lib/services/inbox/inbox";

export const GET = route({ params: idParams }, async ({ actor, params }) => {
  const { name, size, content } = await openAttachment(actor, params.id);
  return fileResponse(name, { size, body: new Uint8Array(content) });
});
