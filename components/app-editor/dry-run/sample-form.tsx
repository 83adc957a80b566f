"use client";

import { History } from "lucide-react";
import { outsideToolsOf } from "@/components/app-editor/outside-tools";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { IconButton } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { DropdownMenu, MenuItem, MenuLabel } from "@/components/ui/dropdown-menu";
import { Field } from "@/components/ui/field";
import { NodeIcon, type NodeKind } from "@/components/ui/node-kind";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { findTool } from "@/lib/core/catalog/toolbox";
import { subjectOf } from "@/lib/core/events/words";
import { defaultCaller } from "@/lib/core/simulation/dry-run";
import { type SampleCaller, sampleCallers } from "@/lib/core/spec/hook-tests";
import { hookEventNames, hookEvents } from "@/lib/core/spec/hooks/events";
import {
  draftOf,
  draftOfCall,
  exampleCall,
  type Part,
  type SampleDraft,
  type SampleReading,
  withArguments,
} from "./sample-draft";

interface SampleFormProps {
  draft: SampleDraft;
  reading: SampleReading;
  onChange(draft: SampleDraft): void;
}

const events = hookEventNames.filter((name) => !hookEvents[name].tool);
const labels: Record<Part, string> = {
  params: "Arguments",
  result: "Result",
  given: "State of the chat and the machine",
};

const callerLabels: Record<SampleCaller, string> = {
  agent: "The app's agent",
  outside_agent: "An outside agent",
  mcp_client: "An MCP client",
  pipeline_step: "A pipeline step",
};

function option(kind: NodeKind, value: string, text: string) {
  const label = (
    <span className="flex items-center gap-2">
      <NodeIcon kind={kind} className="size-3.5" /> {text}
    </span>
  );
  return { value, label };
}

export function SampleForm({ draft, reading, onChange }: SampleFormProps) {
  const app = useAppEditor((state) => state.app);
  const appTools = useAppEditor((state) => state.tools);
  const recordedCalls = useAppEditor((state) => state.recordedCalls);
  const { agents, runtime } = app;
  const { agent } = draft;
  const caller = draft.caller ?? defaultCaller(draft.tool, app, appTools);
  const tools = caller === "outside_agent" ? outsideToolsOf({ app, recordedCalls }, { withUsual: true }) : appTools;
  const parts: Part[] = draft.tool ? ["params", "result", "given"] : ["given"];

  function choose(name: string) {
    const tool = findTool(tools, name);
    const chosen = tool ? exampleCall(tool) : draftOf({ on: events.find((event) => event === name) });
    onChange({ ...chosen, given: draft.given, agent, caller: tool?.runByClient ? caller : draft.caller });
  }

  function type(part: Part, text: string) {
    if (part === "params") onChange(withArguments(draft, text, findTool(tools, draft.tool ?? "")));
    else onChange({ ...draft, [part]: text });
  }

  return (
    <div className="flex shrink-0 flex-col gap-3 p-3 text-xs @lg:w-[38%] @lg:min-w-56 @lg:max-w-96 @lg:overflow-y-auto @lg:border-r @max-lg:border-b">
      <div className="flex items-center gap-1.5">
        <Select
          aria-label="Tool or event"
          placeholder={draft.tool}
          value={draft.tool ? findTool(tools, draft.tool)?.id : draft.on}
          onValueChange={choose}
          options={[
            ...tools.filter(({ internal }) => !internal).map(({ id }) => option("tool", id, id)),
            ...events.map((event) => option("event", event, hookEvents[event].title)),
          ]}
        />
        <RecordedCalls onPick={(picked) => onChange({ ...picked, agent })} />
      </div>
      <Field label="Caller">
        <Select
          value={caller}
          onValueChange={(value) => onChange({ ...draft, caller: sampleCallers.find((each) => each === value) })}
          options={sampleCallers.map((value) => ({ value, label: callerLabels[value] }))}
        />
      </Field>
      {agents.length > 1 && (
        <Field label="Agent">
          <Select
            value={agent ?? runtime.entry_agent ?? agents[0]?.id}
            onValueChange={(id) => onChange({ ...draft, agent: id })}
            options={agents.map(({ id }) => ({ value: id, label: id }))}
          />
        </Field>
      )}
      {parts.map((part) => (
        <Field
          key={part}
          label={labels[part]}
          error={reading.type === "mistyped" && reading.part === part && <Message text={reading.message} />}
        >
          <Textarea
            spellCheck={false}
            className="field-sizing-content max-h-48 resize-none font-mono text-xs/5"
            value={draft[part]}
            onChange={({ target }) => type(part, target.value)}
          />
        </Field>
      ))}
    </div>
  );
}

function RecordedCalls({ onPick }: { onPick(draft: SampleDraft): void }) {
  const calls = useAppEditor((state) => state.recordedCalls);
  const trigger = (
    <IconButton label="Use a recorded call" variant="secondary" className="size-8">
      <History />
    </IconButton>
  );
  return (
    <DropdownMenu trigger={trigger} align="start" className="max-w-96">
      <MenuLabel>
        {calls.length > 0 ? "From your chats with this app" : "Calls from your chats will appear here"}
      </MenuLabel>
      {calls.map((call, index) => (
        <MenuItem key={index} className="font-mono text-xs" onSelect={() => onPick(draftOfCall(call))}>
          {call.tool} <span className="truncate text-muted">{subjectOf(call.params)}</span>
        </MenuItem>
      ))}
    </DropdownMenu>
  );
}
