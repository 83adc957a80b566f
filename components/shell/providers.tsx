"use client";

import { ThemeProvider } from "next-themes";
import { Tooltip } from "radix-ui";
import { type ReactNode, useEffect } from "react";
import { QueryProvider } from "@/components/data/query-provider";
import { ignoreRepeats } from "./ignore-repeats";
import { Toasts } from "./toasts";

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
