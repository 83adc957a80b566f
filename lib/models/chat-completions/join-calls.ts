import { asText, type Json, parseObject } from "@/lib/core/json";
import type { StreamedCall } from "@/lib/models/requested-calls";

export interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: Json };
  /** Where Gemini puts the signature that it wants back. */
  extra_content?: Json;
}

/**
 * Joins the pieces of streamed calls. Servers differ: some give every call one index or none, some give no id, and
 * some repeat the id or the name with each piece, and some send the arguments as an object.
 */
export function joinCalls(deltas: CallDelta[]): StreamedCall[] {
  const calls: StreamedCall[] = [];
  const latestAt = new Map<number | undefined, StreamedCall>();
  const byIndexAndId = new Map<string, StreamedCall>();

  for (const delta of deltas) {
    const key = `${delta.index} ${delta.id}`;
    let call = byIndexAndId.get(key) ?? latestAt.get(delta.index);
    if (!call || startsAnother(delta, call)) {
      call = { name: "", arguments: "" };
      calls.push(call);
    }
    latestAt.set(delta.index, call);
    if (delta.id) byIndexAndId.set(key, call);

    call.id ||= delta.id ?? undefined;
    call.name ||= delta.function?.name ?? "";
    call.arguments += asText(delta.function?.arguments ?? "");
    call.echo ??= delta.extra_content;
  }
  return calls;
}

function startsAnother({ id, function: piece }: CallDelta, call: StreamedCall): boolean {
  if (!piece?.name || !call.name) return false;
  if (piece.name !== call.name) return true;
  if (id && call.id) return id !== call.id;
  const opensArguments = !piece.arguments || asText(piece.arguments).startsWith("{");
  return opensArguments && parseObject(call.arguments) !== undefined;
}
