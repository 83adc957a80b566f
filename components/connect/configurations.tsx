import { Message } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { scrollsByKeyboard } from "@/components/ui/scrolls-by-keyboard";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import type { AppConnection } from "@/lib/core/agents/adapter";
import { agents } from "@/lib/core/agents/agents";
import { setupsOf } from "@/lib/core/agents/setups";
import { customSetups, mcpSetups } from "./other-setups";

const clients = [
  ...agents.map((agent) => ({
    name: agent.name,
    summary: `This app's hooks and rules apply to ${agent.name}'s own tools.`,
    setups: setupsOf(agent),
  })),
  {
    name: "Your own agent",
    summary: "Ask before each tool call, and report its result. The answer is run, refuse or wait.",
    setups: customSetups,
  },
  {
    name: "MCP client",
    summary: "The client gets this app's tools, subject to its capability gates and hooks.",
    setups: mcpSetups,
  },
];

export function Configurations({ access }: { access: AppConnection }) {
  return (
    <Tabs defaultValue="0">
      <TabList aria-label="Client">
        {clients.map(({ name }, index) => (
          <Tab key={name} value={String(index)}>
            {name}
          </Tab>
        ))}
      </TabList>
      {clients.map(({ name, summary, setups }, index) => (
        <TabPanel key={name} value={String(index)} className="space-y-3 rounded pt-3">
          <p className="text-muted">{summary}</p>
          {setups.map(({ title, advice, text }) => (
            <Snippet key={title} title={title} advice={advice} text={text(access)} />
          ))}
        </TabPanel>
      ))}
    </Tabs>
  );
}

function Snippet({ title, advice, text }: { title: string; advice: string; text: string }) {
  return (
    <div className="card overflow-hidden">
      <div className="flex items-center gap-3 border-b py-2 pr-2 pl-4">
        <div className="min-w-0 flex-1">
          <h3 className="font-medium">{title}</h3>
          <p className="text-muted text-xs">
            <Message text={advice} />
          </p>
        </div>
        <CopyButton text={text} label={`Copy the configuration: ${title}`} />
      </div>
      <section
        aria-label={title}
        ref={scrollsByKeyboard}
        className="overflow-x-auto bg-panel focus-visible:-outline-offset-2"
      >
        <pre className="w-max px-4 py-3 font-mono text-xs leading-5">{text}</pre>
      </section>
    </div>
  );
}
