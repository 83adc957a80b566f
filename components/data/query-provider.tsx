"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type SluiceError, statusOfError } from "@/lib/core/errors";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: SluiceError;
  }
}

function createClient() {
  return new QueryClient({
    defaultOptions: {
      // The server is often on the same machine, so requests are sent even while the browser is offline.
      queries: { networkMode: "always", retry: (tries, error) => tries < 2 && statusOfError[error.code] >= 500 },
      mutations: { networkMode: "always" },
    },
  });
}

export function QueryProvider({ children }: { children: ReactNode }) {
  const [client] = useState(createClient);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
