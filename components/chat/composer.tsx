"use client";

import { ArrowUp, Square } from "lucide-react";
import { useEffect, useRef } from "react";
import { cancelSessionAction, sendMessageAction } from "@/app/actions/sessions";
import type { Chat } from "@/app/api/responses";
import { useAction } from "@/components/data/use-action";
import { useToastsAtTop } from "@/components/shell/toasts";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Transcript } from "@/lib/core/events/transcript-items";
import { formatBytes, limits } from "@/lib/core/limits";
import { isLongerThan } from "@/lib/core/text";
import { ContextGauge } from "./context-gauge";
import { useUnsent } from "./use-unsent";

interface ComposerProps {
  chat: Chat;
  busy: boolean;
  context: Transcript["context"];
  onSent(): void;
}

export function Composer({ chat, busy, context, onSent }: ComposerProps) {
  const { text, key, write, clearSent } = useUnsent(chat.id);
  const input = useRef<HTMLTextAreaElement>(null);
  const stop = useAction(cancelSessionAction);
  const send = useAction(sendMessageAction, {
    onError: "inline",
    onSuccess(_, sent) {
      clearSent(sent.text);
      onSent();
    },
  });
  useToastsAtTop();
  // On a phone, focus would raise the keyboard over the chat.
  useEffect(() => void (matchMedia("(pointer: fine)").matches && input.current?.focus()), []);

  const tooLong = isLongerThan(text, limits.messageBytes);
  const ready = text.trim() !== "" && !tooLong && !send.isPending;
  function submit(event: { preventDefault(): void }) {
    event.preventDefault();
    if (ready) send.mutate({ sessionId: chat.id, text, idempotencyKey: key });
    input.current?.focus();
  }

  return (
    <>
      {tooLong && (
        <Notice tone="danger">
          A message can hold {formatBytes(limits.messageBytes)}. Shorten this one, or send it in parts.
        </Notice>
      )}
      {send.error && (
        <Notice tone="danger" title="Your message is still here">
          {send.error.message}
        </Notice>
      )}
      <form
        onSubmit={submit}
        className="rounded-xl border border-line-strong bg-raised shadow-xs transition has-[textarea:focus]:border-accent has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-accent/15"
      >
        <textarea
          ref={input}
          aria-label="Message"
          placeholder={busy ? "Write a message to send after this turn…" : "Write a message…"}
          value={text}
          onChange={({ target }) => write(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            if (event.repeat) event.preventDefault();
            else submit(event);
          }}
          className="field-sizing-content block max-h-[35dvh] min-h-11 w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none placeholder:text-muted max-md:text-[16px]"
        />
        <div className="flex items-center gap-2 py-2 pr-2 pl-3.5">
          <p className="min-w-0 flex-1 truncate text-muted text-xs">
            <span className="pointer-coarse:hidden max-sm:hidden">Enter sends, Shift+Enter adds a line</span>
          </p>
          {context && <ContextGauge {...context} />}
          {busy && (
            <Button size="sm" loading={stop.isPending} onClick={() => stop.mutate(chat.id)}>
              <Square className="size-2.5! fill-current" /> Stop
            </Button>
          )}
          <Button
            type="submit"
            variant="primary"
            size="icon"
            aria-label="Send"
            disabled={!ready}
            loading={send.isPending}
          >
            <ArrowUp />
          </Button>
        </div>
      </form>
    </>
  );
}
