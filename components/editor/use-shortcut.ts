import { useEffect, useEffectEvent } from "react";

/**
 * Handles Ctrl or Cmd with a letter before anything else on the page does. `handle` returns whether it used the key.
 */
export function useShortcut(letter: string, handle: (event: KeyboardEvent) => boolean): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const isPressed = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === letter;
    if (!isPressed || !handle(event)) return;
    event.preventDefault();
    // Monaco would act on the key as well.
    if (event.target instanceof Element && event.target.closest(".monaco-editor")) event.stopPropagation();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, []);
}
