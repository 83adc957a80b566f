"use client";

import { type ReactNode, useEffect, useState } from "react";
import { CallReadingList, readingTitle } from "@/components/chat/call-reading";
import { clientName } from "@/components/chat/client-badge";
import { Loaded } from "@/components/data/loaded";
import { effectsFor, RuleButtons } from "@/components/rules/rule-buttons";
import { ClippedNotice } from "@/components/ui/clipped-notice";
import { Detail } from "@/components/ui/detail";
import { Dialog } from "@/components/ui/dialog";
import { JsonTree } from "@/components/ui/json-tree";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import type { AuditRow } from "@/lib/core/audit/entry";
import type { OpenedEntry } from "@/lib/core/audit/waterfall";
import { approvalStepTool } from "@/lib/core/events/pending-approval";
import { isRunId } from "@/lib/core/ids";
import { auditLink, goTo, hookLink, useAddress } from "./address";
import { kindLabelOf, Names } from "./entry-row";
import { EntryText, streamNameOf } from "./entry-text";
import { OutcomeBadge } from "./outcome-badge";
import { useOpenedEntry } from "./queries";
import { Waterfall } from "./waterfall";

/** The side panel for the entry in `?entry=`. It links to the chat or run only if that belongs to `userId`. */
export function EntrySheet({ userId }: { userId: string }) {
  const { entry } = useAddress();
  // The dialog has no trigger of its own to give the focus back to.
  useEffect(() => () => void (entry && setTimeout(() => document.getElementById(entry)?.focus())), [entry]);
  return entry ? <Sheet key={entry} entryKey={entry} userId={userId} /> : null;
}

function Sheet({ entryKey, userId }: { entryKey: string; userId: string }) {
  const [whole, setWhole] = useState(false);
  const query = useOpenedEntry(entryKey, whole);
  const row = query.data?.row;
  const title = row ? (
    <span className="flex flex-wrap items-center gap-2 [&>.font-mono]:font-medium [&>.font-mono]:text-sm">
      {kindLabelOf(row)} <Names row={row} /> <OutcomeBadge row={row} />
    </span>
  ) : (
    "Entry"
  );
  return (
    <Dialog
      open
      onOpenChange={() => goTo({ entry: undefined })}
      title={title}
      className="top-0 mr-0 h-dvh max-h-dvh w-full max-w-2xl rounded-none border-y-0 border-r-0 *:shrink-0"
    >
      <Loaded query={query}>
        {(opened) => (
          <>
            <Facts row={opened.row} isOwn={opened.row.userId === userId} />
            {isAboutCall(opened.row) && <RuleButtons entry={opened.row} effects={effectsFor(opened)} />}
            {opened.stages.length > 0 && <Waterfall stages={opened.stages} appId={opened.row.appId} />}
            {opened.reading && (
              <Detail title={readingTitle}>
                <CallReadingList reading={opened.reading} />
              </Detail>
            )}
            <Contents {...opened} />
            {opened.clipped && <ClippedNotice loading={query.isFetching} onLoad={() => setWhole(true)} />}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function isAboutCall({ appId, kind, tool }: AuditRow): boolean {
  return Boolean(appId) && (kind === "call" || kind === "approval") && tool !== approvalStepTool;
}

function Facts({ row, isOwn }: { row: AuditRow; isOwn: boolean }) {
  const { at, user, appId, appVersion, streamId, seq, hooks = [], kind } = row;
  const inRun = isRunId(streamId);
  const inWords = (time: string) => new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "long" });
  const facts: [string, ReactNode][] = [
    ["What", (kind === "change" || kind === "sign_in") && <EntryText key="text" row={row} />],
    ["When", inWords(at)],
    [
      "Decided",
      row.decidedAt && `On ${row.machine}, ${inWords(row.decidedAt)}${row.late ? ", and delivered late" : ""}`,
    ],
    ["Source", row.imported && "Imported from the agent's transcript. No hook ran on it."],
    ["Who", user],
    ["Agent", row.client && clientName(row.client)],
    [
      "App",
      appId && (
        <Link className="link" key="app" href={`/apps/${appId}`}>
          {appVersion ? `${appId}, version ${appVersion}` : appId}
        </Link>
      ),
    ],
    [
      "Hook",
      appId &&
        hooks.length > 0 &&
        hooks.map((hook) => (
          <Link
            className="link block w-fit"
            key={hook}
            href={hookLink(appId, hook)}
          >{`Open ${hook} in the editor`}</Link>
        )),
    ],
    [
      inRun ? "Run" : "Chat",
      streamNameOf(row) !== undefined && (
        <span key="stream" className="flex flex-wrap gap-x-3">
          <span title={streamId}>{`${streamNameOf(row)} · event ${seq}`}</span>
          {row.isDeleted && <span className="text-muted">Deleted</span>}
          {isOwn && !row.isDeleted && (
            <Link className="link" href={`/${inRun ? "runs" : "sessions"}/${streamId}`}>
              Open the {inRun ? "run" : "chat"}
            </Link>
          )}
          <Link className="link" href={auditLink({ session: streamId })}>
            All its entries
          </Link>
        </span>
      ),
    ],
  ];
  return (
    <dl className="space-y-1.5 text-xs">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name} className="flex gap-3">
            <dt className="w-14 shrink-0 text-muted">{name}</dt>
            <dd className="wrap-anywhere min-w-0">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Contents({ asked, params, result, data }: OpenedEntry) {
  const parts = {
    "Arguments as asked": asked,
    [asked ? "Arguments after rewriting" : "Arguments"]: params,
    Result: result && { ...result },
    "As recorded": data,
  };
  return Object.entries(parts).map(
    ([title, value]) =>
      value !== undefined && (
        <Detail key={title} title={title}>
          {typeof value === "string" ? (
            <LongText text={value} className="font-mono text-xs" />
          ) : (
            <JsonTree value={value} />
          )}
        </Detail>
      ),
  );
}
