import { openRoute } from "@/app/api/route-handler";
import { readClientPackage } from "@/lib/services/machines/client-package";

export const GET = openRoute(async () => {
  const headers = { "content-type": "application/gzip", "cache-control": "no-store" };
  return new Response(new Uint8Array(await readClientPackage()), { headers });
});
