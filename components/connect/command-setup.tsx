import { useState } from "react";
import { Code, CopyLine } from "@/components/ui/code";
import { Select } from "@/components/ui/select";
import { type AgentId, agents, defaultAgent } from "@/lib/core/agents/agents";

const options = agents.map(({ id, name }) => ({ value: id, label: name }));

/** The two commands that install the client and connect an agent. */
export function CommandSetup({ appId, url }: { appId: string; url: string }) {
  const [agent, setAgent] = useState<AgentId>(defaultAgent.id);
  return (
    <div className="space-y-2">
      <Select aria-label="Agent" className="w-44" value={agent} onValueChange={setAgent} options={options} />
      <CopyLine
        text={`npm install -g ${url}/api/sluice-client.tgz`}
        label="Copy the command that installs the client"
      />
      <CopyLine text={`sluice connect ${agent} --app ${appId} --url ${url}`} label="Copy the command that connects" />
      <p className="text-muted text-xs">
        Add <Code>--allow-local-actions</Code> to let hooks run commands on the machine, or <Code>--managed</Code> to
        print the settings for a fleet. <Code>sluice doctor</Code> checks the connection.
      </p>
    </div>
  );
}
