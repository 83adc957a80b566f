"use client";

import { useEffect, useEffectEvent } from "react";

interface LiveStream {
  /** Of each kind, the whole browser holds one stream. */
  kind: string;
  /** Asked again for each new connection, so that it can say where to resume. */
  url(): string;
  /** The names of the server-sent events to listen for. */
  events: string[];
  onMessage(name: string, data: string): void;
  /** Catches up with an ordinary request, while the page can be seen but has no stream. */
  poll(): void;
}

const pollMs = 3000;

/**
 * A browser allows six connections to a host, so the stream goes to the tab that the user last turned to. Other
 * visible tabs poll, and hidden ones wait.
 */
export function useLiveStream({ kind, url, events, onMessage, poll }: LiveStream): void {
  const catchUp = useEffectEvent(poll);
  const handleMessage = useEffectEvent(onMessage);
  const connect = useEffectEvent(() => ({ source: new EventSource(url()), events }));

  useEffect(() => {
    const tabs = new BroadcastChannel(`sluice:${kind}`);
    let source: EventSource | undefined;
    let heldSince: number | undefined;

    function open() {
      if (source && source.readyState !== EventSource.CLOSED) return;
      const opened = connect();
      source = opened.source;
      for (const name of opened.events) source.addEventListener(name, ({ data }) => handleMessage(name, data));
    }
    function release() {
      heldSince = undefined;
      source?.close();
    }
    function claim() {
      if (document.hidden) return release();
      heldSince = Date.now();
      tabs.postMessage(heldSince);
      open();
    }
    tabs.onmessage = ({ data: claimedAt }) => {
      if (heldSince !== undefined && claimedAt >= heldSince) release();
    };

    const timer = setInterval(() => {
      if (document.hidden || source?.readyState === EventSource.OPEN) return;
      catchUp();
      // A browser gives up for good on a stream that was answered with an error.
      if (heldSince !== undefined) open();
    }, pollMs);
    const listening = new AbortController();
    for (const name of ["focus", "visibilitychange"]) addEventListener(name, claim, { signal: listening.signal });
    claim();

    return () => {
      clearInterval(timer);
      listening.abort();
      release();
      tabs.close();
    };
  }, [kind]);
}
