"use client";

import { Bot, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { Fields } from "@/components/forms/fields";
import { useForm } from "@/components/forms/form-context";
import { TextControl } from "@/components/forms/text-control";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Disclosure } from "@/components/ui/disclosure";
import { followAgent } from "@/lib/core/forms/agent-edits";
import { freeName } from "@/lib/core/ids";
import { type Agent, agentSchema } from "@/lib/core/spec/agent";
import { entryAgentIdOf } from "@/lib/core/spec/app";
import { AgentModules } from "./agent-modules";
import { BrainForm } from "./brain-form";
import { Section } from "./section";

export function AgentsSection() {
  const form = useForm();
  const agents = useAppEditor((state) => state.app.agents);
  const [opened, setOpened] = useState(0);

  function add() {
    const id = freeName(
      "agent",
      agents.map((agent) => agent.id),
    );
    const provider = agents[0]?.brain.provider === "demo" ? "demo" : "default";
    form.edit([{ type: "insert", path: ["agents"], value: { id, brain: { provider } } }]);
    setOpened(agents.length);
  }

  return (
    <Section
      title="Agents"
      description="Each has a model, a system prompt and the tools that it may use."
      action={
        <Button onClick={add}>
          <Plus /> Add an agent
        </Button>
      }
    >
      {[...agents.entries()].map(([place, agent]) => (
        <AgentCard key={place} agent={agent} index={place} isWanted={place === opened} />
      ))}
    </Section>
  );
}

function AgentCard({ agent, index, isWanted }: { agent: Agent; index: number; isWanted: boolean }) {
  const form = useForm();
  const app = useAppEditor((state) => state.app);
  const path = ["agents", index];
  const isEntry = agent.id === entryAgentIdOf(app);
  const label = (
    <span className="flex min-w-0 items-center gap-2 text-ink">
      <Bot className="text-muted" />
      <span className="truncate">{agent.id}</span>
      <span className="truncate font-mono font-normal text-muted text-xs">
        {agent.brain.model ?? agent.brain.provider}
      </span>
      {isEntry && app.agents.length > 1 && <Badge tone="accent">Chats start here</Badge>}
    </span>
  );

  return (
    <fieldset aria-label={`Agent ${agent.id}`} className="card relative min-w-0 p-4">
      <Disclosure look="fields" summary={label} wanted={isWanted}>
        <Fields
          schema={agentSchema}
          path={path}
          omit={["hooks"]}
          common={["id", "brain", "system_prompt", "modules"]}
          controls={{
            id: (props) => <TextControl {...props} along={(id) => followAgent(app, agent.id, id)} />,
            brain: (props) => <BrainForm {...props} />,
            modules: (props) => <AgentModules {...props} agent={agent} />,
          }}
        />
      </Disclosure>
      {app.agents.length > 1 && (
        <Confirm
          title={`Remove ${agent.id}?`}
          description="Its prompt, its settings and its own hooks are removed too."
          confirmLabel="Remove agent"
          onConfirm={() => form.edit([...followAgent(app, agent.id, undefined), { type: "remove", path }])}
          trigger={<IconButton icon={Trash2} label={`Remove ${agent.id}`} className="absolute top-3 right-3" />}
        />
      )}
    </fieldset>
  );
}
