"use client";

import { useEffect, useLayoutEffect, useRef, useState } from "react";

const nearEndPx = 48;

/**
 * Keeps a growing list scrolled to its end until the reader scrolls up or opens something. When `start` changes,
 * content was added above, and the reader keeps their place.
 */
export function useFollowEnd(start: unknown) {
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const fromEnd = useRef(0);
  const [isAway, setAway] = useState(false);

  useLayoutEffect(() => {
    const view = viewport.current;
    if (view) view.scrollTop = view.scrollHeight - view.clientHeight - fromEnd.current;
  }, [start]);

  useEffect(() => {
    const view = viewport.current;
    if (!view || !content.current) return;
    let top = view.scrollTop;
    const measure = () => {
      fromEnd.current = view.scrollHeight - view.clientHeight - view.scrollTop;
      if (fromEnd.current < nearEndPx) following.current = true;
      else if (view.scrollTop < top) following.current = false;
      top = view.scrollTop;
      setAway(!following.current);
    };
    const resizes = new ResizeObserver(() => {
      if (following.current) view.scrollTop = view.scrollHeight;
      measure();
    });
    resizes.observe(view);
    resizes.observe(content.current);

    const listening = new AbortController();
    const hold = ({ target }: Event) => {
      if (target instanceof Element && target.closest("[aria-expanded=false]")) following.current = false;
    };
    view.addEventListener("scroll", measure, { signal: listening.signal });
    view.addEventListener("click", hold, { signal: listening.signal });
    return () => {
      resizes.disconnect();
      listening.abort();
    };
  }, []);

  function toEnd() {
    following.current = true;
    viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }

  return { viewport, content, isAway, toEnd };
}
