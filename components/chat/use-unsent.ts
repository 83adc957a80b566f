"use client";

import { useEffect, useState } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { browserDrafts } from "@/components/drafts/browser-drafts";
import { newId } from "@/lib/core/ids";

const schema = z.object({ text: z.string(), key: z.string() });

/**
 * The text typed into a chat that the server hasn't stored yet. It survives a reload together with its idempotency key,
 * so sending it again after a lost response adds no second message.
 */
export function useUnsent(sessionId: string) {
  const name = `sluice:unsent:${sessionId}`;
  const [unsent, setUnsent] = useState(
    () => browserDrafts.resume({ name, schema }, () => true) ?? { text: "", key: "" },
  );

  useEffect(() => {
    browserDrafts.keep({ name, schema }, unsent.text ? unsent : undefined);
    if (browserDrafts.isStored({ name, schema })) return;
    toast.warning("This browser's storage is blocked or full. Send or copy this message before you leave.", {
      id: name,
    });
  }, [name, unsent]);

  return {
    ...unsent,
    write: (text: string) => setUnsent({ text, key: newId("send") }),
    /** Removes the sent text, and keeps anything that was typed while it was being sent. */
    clearSent: (sent: string) =>
      setUnsent(({ text }) => ({ text: text.startsWith(sent) ? text.slice(sent.length) : text, key: newId("send") })),
  };
}
