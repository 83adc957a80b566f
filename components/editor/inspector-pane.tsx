"use client";

import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { shortcutOf } from "@/components/canvas/commands";
import { IconButton } from "@/components/ui/button";
import { useEditor } from "./use-editor";

/**
 * Whether the inspector is open. Picking a node opens it. Moving the text cursor only changes what it shows, so that
 * the layout doesn't shift while the user types.
 */
export function useIsInspecting(isOnNode: boolean): boolean {
  const selectedBy = useEditor((state) => (isOnNode ? state.selectedBy : null));
  const [wasOpen, setOpen] = useState(false);
  const isOpen = selectedBy === "pointer" || (selectedBy === "cursor" && wasOpen);
  if (isOpen !== wasOpen) setOpen(isOpen);
  return isOpen;
}

const canvas = "[role=application]";
const firstField = ":is(input, textarea, [role=combobox]):enabled";

/**
 * The pane for the selected node's form. Pressing `I` on the canvas focuses it, and Escape returns to the canvas. Tab
 * can't do this, because the text editor lies between them and uses Tab to indent.
 */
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

/** A `ref` for a form's heading, which scrolls to the top of the form when the selection changes. */
export function scrollIntoView(heading: HTMLElement | null) {
  heading?.scrollIntoView({ block: "nearest" });
}
