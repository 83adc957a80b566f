"use client";

import { Send } from "lucide-react";
import { useJson } from "@/components/data/use-json";
import { Message } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { type AuditStreamStatus, mostCounted } from "@/lib/core/audit/stream-status";
import { auditKey, auditPath } from "./queries";

const stopped =
  "No running process has `SLUICE_AUDIT_URL`. Set it again, or run `sluice audit reset-stream` to stop permanently.";

/** Shows how far behind the receiver at `SLUICE_AUDIT_URL` is. It is hidden if that has never been set. */
export function StreamStatus() {
  const { data, isError } = useJson<AuditStreamStatus>([...auditKey, "stream"], `${auditPath}/stream`, {
    refetchInterval: ({ state }) => state.data?.state !== "off" && 5000,
  });
  if (!data || isError || data.state === "off") return null;

  const { state, error, sentAt } = data;
  // Beside a failure that is seconds old, "accepted just now" would read as a contradiction.
  const lastSent = sentAt && (state === "sending" || data.lagSeconds >= 60) && (
    <>
      The last batch was accepted <RelativeTime date={sentAt} />.
    </>
  );
  if (state === "sending") {
    return (
      <p className="flex gap-2 text-muted text-xs">
        <Send className="mt-px size-3.5! shrink-0" />
        <span>
          The audit stream is {lagInWords(data)}. {lastSent}
        </span>
      </p>
    );
  }
  return (
    <Notice
      tone="warning"
      title={`The audit stream ${state === "stopped" ? "has stopped, and " : ""}is ${lagInWords(data)}`}
    >
      <p>
        <Message text={state === "stopped" ? stopped : `${error} Sluice keeps trying, and skips nothing.`} /> {lastSent}
      </p>
    </Notice>
  );
}

function lagInWords({ unsent, lagSeconds }: AuditStreamStatus): string {
  if (unsent === 0) return "up to date";
  const count = `${unsent.toLocaleString("en")}${unsent === mostCounted ? " or more" : ""}`;
  const [length, unit] = units.find(([length]) => lagSeconds >= 2 * length) ?? [1, "s"];
  return `${Math.round(lagSeconds / length)} ${unit} behind, with ${count} ${unsent === 1 ? "entry" : "entries"} to send`;
}

const units = [
  [86_400, "days"],
  [3600, "h"],
  [60, "min"],
] as const;
