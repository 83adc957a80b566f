import { CopyLine } from "@/components/ui/code";
import { agents } from "@/lib/core/agents/agents";
import { transcriptFormats } from "@/lib/core/agents/transcript-formats";

/** The command that imports each agent's transcripts from their usual folder. */
export function ImportSetup({ appId }: { appId: string }) {
  return (
    <div className="space-y-2">
      {agents.map(({ id, name }) => {
        const format = transcriptFormats[id];
        const command = format && `sluice import ${id} ~/${format.folder} --app ${appId}`;
        return command && <CopyLine key={id} text={command} label={`Copy the command that imports from ${name}`} />;
      })}
    </div>
  );
}
