"use client";

import { useEffect, useState } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { browserDrafts } from "@/components/drafts/browser-drafts";
import { newId } from "@/lib/core/ids";

const schema = z.object({ text: z.string(), key: z.string() });

/**
 * What has been typed into a chat and not yet stored by the server. It outlasts a reload, and so does its key, which
 * makes it safe to send again when the first answer was lost.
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
    /** Keeps whatever was typed while the message was on its way. */
    forget: (sent: string) =>
      setUnsent(({ text }) => ({ text: text.startsWith(sent) ? text.slice(sent.length) : text, key: newId("send") })),
  };
}
