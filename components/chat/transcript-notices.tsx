import { CornerDownRight, FoldVertical, RotateCw, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Message } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { tones } from "@/components/ui/tones";
import type { TranscriptItem } from "@/lib/core/events/transcript-items";
import type { Failure } from "@/lib/core/events/types";
import type { FiredRule } from "@/lib/core/rules/behavior/check-rules";
import { settingsPathFor } from "@/lib/core/settings-path";
import { Clipped } from "./clipped";

type Props<Type extends TranscriptItem["type"]> = { item: TranscriptItem & { type: Type } };

export function Divider({ children }: { children: ReactNode }) {
  return (
    <p className="flex items-center gap-3 text-muted text-xs before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
      {children}
    </p>
  );
}

const ruleLooks = {
  block: { verb: "blocked it", tone: tones.danger },
  warn: { verb: "warned", tone: tones.warning },
  remind: { verb: "reminded", tone: tones.neutral },
};

export function RuleNotices({ rules }: { rules: FiredRule[] }) {
  return rules.map(({ ruleId, action, message }) => (
    <p key={ruleId + message} className="wrap-anywhere flex gap-1.5 py-0.5 text-muted text-xs leading-5">
      <Scale className={cn("mt-0.75 size-3.5", ruleLooks[action].tone.text)} />
      <span>
        Rule <span className={cn("font-mono", ruleLooks[action].tone.text)}>{ruleId}</span> {ruleLooks[action].verb}:{" "}
        <Message text={message} />
      </span>
    </p>
  ));
}

export function Injected({ item: { by, role, text, placement, sources } }: Props<"injected">) {
  const summary = (
    <>
      <CornerDownRight className="text-hook" />
      <span className="truncate">
        <span className="font-mono">{by.type === "hook" ? by.hookId : by.ruleId}</span> told the model:{" "}
        {text.slice(0, 200)}
      </span>
    </>
  );
  const place = { user_message: "Added to your message", system_prompt: "Added to the system prompt" };
  return (
    <Disclosure summary={summary}>
      <p className="text-muted text-xs">
        {placement === "end" || placement === "before_last" ? `Sent in the ${role} role` : place[placement]}
      </p>
      <LongText text={text} />
      <Clipped sources={sources} />
    </Disclosure>
  );
}

export function Compacted({ item: { dropped, summary, tokensBefore, tokensAfter } }: Props<"compacted">) {
  const line = (
    <>
      <FoldVertical /> Context compacted from {tokensBefore.toLocaleString("en")} to {tokensAfter.toLocaleString("en")}{" "}
      tokens
    </>
  );
  return (
    <div className="border-y border-dashed py-1.5">
      <Disclosure summary={line}>
        <p className="text-muted text-xs">
          The model no longer sees its first {dropped === 1 ? "message" : `${dropped} messages`}
          {summary !== null && ", only this summary"}. The transcript keeps everything.
        </p>
        {summary !== null && <LongText text={summary} />}
      </Disclosure>
    </div>
  );
}

const nextSteps = {
  retry: "Trying again",
  fallback: "Switching to the fallback model",
  compact: "Compacting the context",
  fail: "Giving up",
};

export function Retry({ item: { error, next } }: Props<"retry">) {
  return (
    <p className="wrap-anywhere flex gap-1.5 text-muted text-xs leading-5">
      <RotateCw className="mt-0.75 size-3.5 text-warning" />
      <span>
        <span className="text-warning">{nextSteps[next]}.</span> {error.message}
      </span>
    </p>
  );
}

const failureTitles: Record<Failure["code"], string> = {
  auth: "The model has no valid key",
  not_set_up: "Something isn't set up yet",
  billing: "The provider reported a billing problem",
  budget: "The daily token budget was used up",
  rate_limit: "The provider is limiting requests",
  context_overflow: "The chat no longer fits the model",
  timeout: "The turn timed out",
  network: "The model can't be reached",
  refusal: "The model declined to answer",
  max_turns: "The turn reached its limit on rounds",
  hook: "A hook failed the turn",
  message_refused: "This message was refused",
  internal: "The turn failed",
};

export function TurnFailure({ item: { error, text }, onResend }: Props<"failed"> & { onResend?(text: string): void }) {
  const needsSettings = error?.code === "auth" || error?.code === "not_set_up";
  return (
    <Notice tone="danger" title={failureTitles[error?.code ?? "internal"]}>
      <p>{error?.message}</p>
      <div className="mt-2 flex gap-2 empty:hidden">
        {needsSettings && (
          <LinkButton size="sm" href={settingsPathFor(error.message)}>
            Open Settings
          </LinkButton>
        )}
        {onResend && text !== undefined && error?.code !== "message_refused" && (
          <Button size="sm" onClick={() => onResend(text)}>
            <RotateCw /> Send again
          </Button>
        )}
      </div>
    </Notice>
  );
}
