"use client";

import { useTheme } from "next-themes";
import { useEffect } from "react";
import { Toaster } from "sonner";
import { create } from "zustand";

const useBottomBars = create(() => 0);

/** Moves toasts to the top while the calling component is mounted, so that they don't cover it at the bottom. */
export function useToastsAtTop(): void {
  useEffect(() => {
    useBottomBars.setState((count) => count + 1);
    return () => useBottomBars.setState((count) => count - 1);
  }, []);
}

/** Places toasts below the two toolbars that a page can have at its top. */
const offset = { top: 104 };

export function Toasts() {
  const { resolvedTheme } = useTheme();
  const isBottomTaken = useBottomBars((count) => count > 0);
  return (
    <Toaster
      theme={resolvedTheme === "dark" ? "dark" : "light"}
      position={isBottomTaken ? "top-right" : "bottom-right"}
      offset={offset}
      mobileOffset={offset}
      closeButton
      toastOptions={{
        classNames: {
          toast: "border-line! bg-raised! font-sans text-ink!",
          success: "[&_[data-icon]]:text-success",
          warning: "[&_[data-icon]]:text-warning",
          error: "[&_[data-icon]]:text-danger",
        },
      }}
    />
  );
}
