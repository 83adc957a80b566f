"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { signInPath } from "@/lib/core/return-path";
import { useConnection } from "./connection";
import { fetchJson } from "./fetch-json";

const checkMs = 2000;

/** Says, above every page, that the server has stopped or the sign-in has ended, and reloads the data once it is back. */
export function ConnectionNotice({ className }: { className?: string }) {
  const client = useQueryClient();
  const connection = useConnection();
  useQuery({
    queryKey: ["connection"],
    // Any small request that needs a sign-in will do, since every request reports to `useConnection`.
    queryFn: () => fetchJson("/api/v1/inbox?limit=1"),
    enabled: connection !== "connected",
    refetchInterval: checkMs,
    retry: false,
  });
  useEffect(
    () =>
      useConnection.subscribe((now) => {
        if (now !== "connected") return;
        client.refetchQueries({ type: "active", predicate: ({ state }) => state.status === "error" });
      }),
    [client],
  );

  if (connection === "connected") return null;
  if (connection === "unreachable") {
    return (
      <Notice tone="danger" className={className}>
        Sluice can't be reached, so this page may be out of date. It will catch up when the server is back.
      </Notice>
    );
  }
  const signIn = (
    <Button size="sm" onClick={() => location.assign(signInPath(location.pathname + location.search))}>
      Sign in
    </Button>
  );
  return (
    <Notice tone="danger" className={className} action={signIn}>
      You are signed out, so this page is no longer updated.
    </Notice>
  );
}
