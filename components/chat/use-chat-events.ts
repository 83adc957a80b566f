"use client";

import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { fetchJson } from "@/components/data/fetch-json";
import { useLiveStream } from "@/components/data/use-live-stream";
import { addDraft, type LiveReply } from "@/lib/core/events/transcript-draft";
import type { PreviewEvent } from "@/lib/core/events/transcript-preview";
import { readJsonText } from "@/lib/core/json";
import { sessionPath } from "./queries";

export interface EventPage {
  events: PreviewEvent[];
  hasMore: boolean;
}

const pageSize = 200;
const endsDraft = new Set(["model.replied", "model.failed", "model.stopped", "turn.ended"]);

const eventsPath = (sessionId: string) => `${sessionPath(sessionId)}/events?preview=true`;

/** One page of the events before `seq`, or without `seq`, the chat's last page. */
export function fetchEventsBefore(sessionId: string, seq = 2 ** 31 - 1): Promise<EventPage> {
  return fetchJson(`${eventsPath(sessionId)}&before=${seq}&limit=${pageSize}`);
}

/** A chat's events from `tail` on, kept live, with the reply that is being written. */
export function useChatEvents(sessionId: string, tail: EventPage, onEvent: (event: PreviewEvent) => void) {
  const [events, setEvents] = useState(tail.events);
  const [draft, setDraft] = useState<LiveReply>();
  const [warning, setWarning] = useState<string>();
  const last = useRef(tail.events.at(-1)?.seq ?? 0);

  function receive(event: PreviewEvent) {
    if (event.seq !== last.current + 1) return;
    last.current = event.seq;
    setEvents((known) => [...known, event]);
    if (endsDraft.has(event.type)) setDraft(undefined);
    onEvent(event);
  }

  const url = () => `${eventsPath(sessionId)}&after=${last.current}`;
  useLiveStream({
    kind: "chat",
    url,
    events: ["open", "message", "draft"],
    onMessage(name, data) {
      if (name === "open") setWarning(undefined);
      else if (name === "draft") setDraft((reply) => addDraft(reply, JSON.parse(data)));
      else receive(readJsonText(data));
    },
    poll: () =>
      fetchJson<EventPage>(url()).then(
        (page) => {
          setWarning(undefined);
          page.events.forEach(receive);
        },
        (error: Error) => setWarning(error.message),
      ),
  });

  const onError = (error: Error) => toast.error(error.message);
  const first = events[0]?.seq ?? 1;
  const earlier = useMutation({
    mutationFn: () => fetchEventsBefore(sessionId, first),
    onSuccess: (page) => setEvents((known) => [...page.events, ...known]),
    onError,
  });

  /** Swaps clipped events for whole ones. */
  const { mutateAsync: loadWhole } = useMutation({
    mutationFn: (seqs: number[]) =>
      Promise.all(seqs.map((seq) => fetchJson<PreviewEvent>(`${sessionPath(sessionId)}/events/${seq}`))),
    onSuccess: (whole) =>
      setEvents((known) => known.map((event) => whole.find(({ seq }) => seq === event.seq) ?? event)),
  });

  return { events, draft, warning, hasEarlier: first > 1, earlier, loadWhole };
}
