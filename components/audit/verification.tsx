"use client";

import { useState } from "react";
import type { Verification } from "@/app/api/responses";
import { Button, LinkButton } from "@/components/ui/button";
import { Detail } from "@/components/ui/detail";
import { Dialog } from "@/components/ui/dialog";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import type { BadEvent } from "@/lib/core/audit/bad-event";
import { keyOf } from "@/lib/core/audit/entry";
import { queryOf } from "./address";

type Problem = NonNullable<Verification["firstBad"]>;

const advice = "Compare it with a backup, and check that `SLUICE_SECRET` has not changed.";

export function VerificationResult({ entries, firstBad, badEvent }: Verification) {
  if (!firstBad) {
    return <Notice tone="success">{`All ${entries.toLocaleString("en")} events are as they were written.`}</Notice>;
  }
  const { streamId, message } = firstBad;
  const named = badEvent?.streamName ? message.replace(streamId, () => `"${badEvent.streamName}"`) : message;
  const action = badEvent ? (
    <BadEventDialog problem={{ ...firstBad, message: named }} event={badEvent} />
  ) : (
    <LinkButton size="sm" href={`/audit?${queryOf({ session: streamId }, ["session"])}`}>
      Show the entries that remain
    </LinkButton>
  );
  return (
    <Notice tone="danger" title="The log does not verify" action={action}>
      {`${named} ${advice}`}
    </Notice>
  );
}

/** Shows the event that failed verification as raw data, since an altered event may no longer parse as an entry. */
function BadEventDialog({ problem, event: { type, at, entry, data } }: { problem: Problem; event: BadEvent }) {
  const [open, setOpen] = useState(true);
  const address = { session: problem.streamId, entry: entry ? keyOf(problem) : undefined };
  const when = new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "long" });
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      trigger={<Button size="sm">Open the entry</Button>}
      title={problem.message}
      description={`A ${type} event, dated ${when}.`}
      className="max-w-2xl *:shrink-0"
    >
      {entry && (
        <Detail title="Its line in the log, as stored now">
          <LongText text={entry} className="font-mono text-xs" />
        </Detail>
      )}
      <Detail title="Its data, as stored now">
        <LongText text={data ?? "Only the person whose chat this is can read it."} className="font-mono text-xs" />
      </Detail>
      <LinkButton
        className="self-end"
        onClick={() => setOpen(false)}
        href={`/audit?${queryOf(address, ["session", "entry"])}`}
      >
        {entry ? "Show it in the log" : "Show the entries around it"}
      </LinkButton>
    </Dialog>
  );
}
