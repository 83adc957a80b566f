"use client";

import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { shortcutOf } from "@/components/canvas/commands";
import { IconButton } from "@/components/ui/button";
import { useEditor } from "./use-editor";

/** Picking a node opens the inspector. The cursor only changes what it shows, so that no pane moves under someone who is typing. */
export function useIsInspecting(isOnNode: boolean): boolean {
  const selectedBy = useEditor((state) => (isOnNode ? state.selectedBy : null));
  const [wasOpen, setOpen] = useState(false);
  const isOpen = selectedBy === "pointer" || (selectedBy === "cursor" && wasOpen);
  if (isOpen !== wasOpen) setOpen(isOpen);
  return isOpen;
}

const canvas = "[role=application]";
const firstField = ":is(input, textarea, [role=combobox]):enabled";

/** I on the canvas comes here and Escape goes back, since Tab would have to cross the text, where it indents. */
export function InspectorPane({ children }: { children: ReactNode }) {
  const select = useEditor((state) => state.select);
  const pane = useRef<HTMLElement>(null);

  useEffect(() => {
    function enter(event: globalThis.KeyboardEvent) {
      if (shortcutOf(event) !== "I" || !(event.target instanceof Element && event.target.matches(canvas))) return;
      event.preventDefault();
      pane.current?.querySelector<HTMLElement>(firstField)?.focus();
    }
    addEventListener("keydown", enter);
    return () => removeEventListener("keydown", enter);
  }, []);

  function leave({ key, defaultPrevented }: KeyboardEvent) {
    // A menu that closes on Escape has used the key.
    if (key === "Escape" && !defaultPrevented) document.querySelector<HTMLElement>(canvas)?.focus();
  }

  return (
    <section ref={pane} aria-label="Inspector" onKeyDown={leave} className="relative min-h-0 flex-1 overflow-y-auto">
      {children}
      <IconButton icon={X} label="Close inspector" className="absolute top-3.5 right-2" onClick={() => select(null)} />
    </section>
  );
}

/** For the heading of a form, so that another selection starts at the top of its own. */
export function scrollIntoView(heading: HTMLElement | null) {
  heading?.scrollIntoView({ block: "nearest" });
}
