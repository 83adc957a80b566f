"use client";

import { Bot } from "lucide-react";
import { Link } from "@/components/ui/link";
import { spawnAgent } from "@/lib/core/catalog/agent-spawn";
import type { TranscriptCall } from "@/lib/core/events/transcript-items";
import { valueAt } from "@/lib/core/json";
import { titleOf, useChat } from "./queries";

/** Links to the chats of the sub-agents that a call started, waits for or reports on. */
export function SubAgents({ call }: { call: TranscriptCall }) {
  return call.tool === spawnAgent.id && idsIn(call).map((id) => <SubAgent key={id} id={id} />);
}

function idsIn({ outcome, waitingFor }: TranscriptCall): string[] {
  if (Array.isArray(waitingFor)) return waitingFor.map(String);
  const data = outcome?.result.data;
  const agents = valueAt(data, ["agents"]);
  const ids = (Array.isArray(agents) ? agents : [data]).map((report) => valueAt(report, ["agent_id"]));
  return ids.filter((id) => typeof id === "string");
}

function SubAgent({ id }: { id: string }) {
  const { data: chat } = useChat(id);
  return (
    <Link
      href={`/sessions/${id}`}
      className="flex min-h-6 w-fit max-w-full items-center gap-1.5 rounded text-muted text-xs"
    >
      <Bot className="size-3.5" /> <span className="shrink-0">Sub-agent</span>{" "}
      <span className="link truncate">{chat ? titleOf(chat) : id}</span>
    </Link>
  );
}
