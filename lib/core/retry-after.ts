/** The wait that a `Retry-After` header asks for. The header holds either a number of seconds or a date. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  const text = header?.trim() ?? "";
  const ms = /^\d+(\.\d+)?$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}
