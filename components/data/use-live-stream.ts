"use client";

import { useEffect, useEffectEvent } from "react";

interface LiveStream {
  /** All of the browser's tabs together keep only one stream of each kind open. */
  kind: string;
  /** Called for each new connection, so that the URL can say where to resume. */
  url(): string;
  /** The names of the server-sent events to listen for. */
  events: string[];
  onMessage(name: string, data: string): void;
  /** Fetches updates with an ordinary request. Called while the tab is visible but has no open stream. */
  poll(): void;
}

const pollMs = 3000;

/**
 * Subscribes to server-sent events. A browser allows only six connections to a host, so only the tab that was focused
 * last keeps the stream. Other visible tabs poll, and hidden ones do nothing.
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
      // A browser never reconnects a stream that got an error response, so this reopens it.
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
