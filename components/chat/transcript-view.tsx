"use client";

import { memo, useDeferredValue } from "react";
import type { LiveReply } from "@/lib/core/events/transcript-draft";
import type { Transcript, TranscriptItem } from "@/lib/core/events/transcript-items";
import { CallCard } from "./call-card";
import { TurnHooks } from "./hook-markers";
import { UserMessage } from "./message";
import { Reply } from "./reply";
import { Compacted, Divider, Injected, Retry, RuleNotices, TurnFailure } from "./transcript-notices";

interface TranscriptViewProps {
  transcript: Transcript;
  draft: LiveReply | undefined;
  running: boolean;
  onResend?(text: string, idempotencyKey: string): void;
}

export function TranscriptView({ transcript: { items, queued }, draft, running, onResend }: TranscriptViewProps) {
  const last = items.at(-1);
  return (
    <div role="log" aria-label="Transcript" aria-busy={running} className="flex flex-col gap-3">
      {items.map((item) => (
        <Row key={item.key} item={item} onResend={item === last && item.type === "failed" ? onResend : undefined} />
      ))}
      {running && <Writing draft={draft} />}
      {queued.map(({ key, text }) => (
        <UserMessage key={key} text={text} queued />
      ))}
    </div>
  );
}

function Writing({ draft }: { draft: LiveReply | undefined }) {
  const { text = "", reasoning = "" } = useDeferredValue(draft) ?? {};
  return (
    <>
      {draft && <Reply text={text} reasoning={reasoning} model={draft.model} />}
      <div role="status" aria-label="Working" className="flex h-5 items-center gap-1">
        {[0, 200, 400].map((delay) => (
          <span
            key={delay}
            style={{ animationDelay: `${delay}ms` }}
            className="size-1.5 rounded-full bg-muted/70 motion-safe:animate-pulse"
          />
        ))}
      </div>
    </>
  );
}

const Row = memo(
  function Row({ item, onResend }: { item: TranscriptItem } & Pick<TranscriptViewProps, "onResend">) {
    switch (item.type) {
      case "message":
        return <UserMessage text={item.text} quiet={item.quiet} />;
      case "reply":
        return (
          <Reply
            text={item.text}
            reasoning={item.reasoning}
            model={item.model}
            cutOff={item.cutOff}
            isEmpty={item.isEmpty}
            stopped={item.stopped}
          />
        );
      case "call":
        return <CallCard call={item.call} sources={item.sources} />;
      case "hooks":
        return <TurnHooks moment={item.moment} sources={item.sources} />;
      case "rules":
        return <RuleNotices rules={item.rules} />;
      case "injected":
        return <Injected item={item} />;
      case "compacted":
        return <Compacted item={item} />;
      case "retry":
        return <Retry item={item} />;
      case "failed":
        return <TurnFailure item={item} onResend={onResend && ((text) => onResend(text, `resend:${item.key}`))} />;
      case "stopped":
        return <Divider>{item.withdrawn ? "Stopped before this message reached the model" : "Stopped"}</Divider>;
      case "dropped":
        return <Divider>The event started no turn</Divider>;
      case "ended":
        return <Divider>Chat ended</Divider>;
    }
  },
  (before, after) =>
    before.onResend === after.onResend &&
    before.item.sources.length === after.item.sources.length &&
    before.item.sources.every((event, index) => event === after.item.sources[index]),
);
