"use client";

import { ThemeProvider, useTheme } from "next-themes";
import { Tooltip } from "radix-ui";
import { type ReactNode, useEffect } from "react";
import { Toaster } from "sonner";
import { QueryProvider } from "@/components/data/query-provider";
import { ignoreRepeats } from "./ignore-repeats";

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }) {
  useEffect(ignoreRepeats, []);
  return (
    <ThemeProvider attribute="class" nonce={nonce} disableTransitionOnChange>
      <QueryProvider>
        <Tooltip.Provider delayDuration={400}>{children}</Tooltip.Provider>
        <Toasts />
      </QueryProvider>
    </ThemeProvider>
  );
}

function Toasts() {
  const { resolvedTheme } = useTheme();
  return (
    <Toaster
      theme={resolvedTheme === "dark" ? "dark" : "light"}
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
