"use client";

import { useMutation } from "@tanstack/react-query";
import { ClippedNotice } from "@/components/ui/clipped-notice";
import type { PreviewEvent } from "@/lib/core/events/transcript-preview";
import { useChatContext } from "./chat-context";

/** Says so when only part of these events was loaded, and offers the rest. */
export function Clipped({ sources }: { sources: PreviewEvent[] }) {
  const load = useMutation({ mutationFn: useChatContext().loadWhole });
  const seqs = [...new Set(sources.filter(({ clipped }) => clipped).map(({ seq }) => seq))];
  if (seqs.length === 0) return null;
  return <ClippedNotice loading={load.isPending} error={load.error?.message} onLoad={() => load.mutate(seqs)} />;
}
