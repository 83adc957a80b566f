import { imageTypeOf } from "@/lib/core/file-types";

/**
 * An agent wrote the file, so this policy denies it scripts, the network and Sluice's cookies, however it is opened.
 */
const policy =
  "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; frame-ancestors 'self'";

/** A download, which an `<img>` can show if it is an image. A `framed` file is a page for a sandboxed frame. */
export function fileResponse(path: string, { size, body }: { size: number; body: BodyInit }, framed = false): Response {
  return new Response(body, {
    headers: {
      "content-type": framed ? "text/html; charset=utf-8" : (imageTypeOf(path) ?? "application/octet-stream"),
      "content-length": String(size),
      "content-disposition": framed ? "inline" : attachment(path),
      "content-security-policy": policy,
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });
}

/** RFC 6266: a plain name for simple clients, then the exact one. */
function attachment(path: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1).toWellFormed();
  const exact = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${name.replace(/[^\w .-]/g, "_")}"; filename*=UTF-8''${exact}`;
}
