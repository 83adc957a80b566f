"use client";

import { Detail } from "@/components/ui/detail";
import { JsonTree } from "@/components/ui/json-tree";
import { LongText } from "@/components/ui/long-text";
import { parseArguments } from "@/lib/core/events/moments";
import type { TranscriptCall } from "@/lib/core/events/transcript-items";
import { useChatContext } from "./chat-context";
import { sessionPath } from "./queries";

/** A call's arguments, before and after any rewrite, and its result. */
export function CallDetails({ call: { asked, params, outcome, status } }: { call: TranscriptCall }) {
  const { sessionId } = useChatContext();
  const parsed = asked === undefined ? params : parseArguments(asked);
  const final =
    params && JSON.stringify(parsed) !== JSON.stringify(params) && (parsed || status !== "refused")
      ? params
      : undefined;
  const download = outcome && (
    <a
      className="link"
      href={`${sessionPath(sessionId)}/events/${outcome.seq}`}
      download={`result-${outcome.seq}.json`}
    >
      Download
    </a>
  );

  return (
    <>
      {parsed ? (
        <Detail title={final ? "Arguments as asked" : "Arguments"}>
          <JsonTree value={parsed} />
        </Detail>
      ) : (
        asked !== undefined && (
          <Detail title="Arguments as the model wrote them">
            <LongText text={asked} className="font-mono text-xs" />
          </Detail>
        )
      )}
      {final && (
        <Detail title={outcome || status === "running" ? "Arguments as run" : "Final arguments"}>
          <JsonTree value={final} />
        </Detail>
      )}
      {outcome && (
        <Detail title="Result" action={download}>
          <JsonTree value={{ ...outcome.result }} />
        </Detail>
      )}
    </>
  );
}
