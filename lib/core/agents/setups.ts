import type { AgentAdapter, AppConnection, Setup } from "./adapter";
import { textToPaste } from "./hook-entries";

/** What a person can paste to connect an agent. The token stays out of it, since agents show a hook's command. */
export function setupsOf({ id, name, settings, setups }: AgentAdapter): Setup[] {
  if (setups) return setups;
  const advice = [
    `${"plugin" in settings ? "Save it as" : "Add to"} \`~/${settings.files.user}\`.`,
    `Start ${name} with \`sluice\` on the PATH and the token in \`SLUICE_TOKEN\`.`,
    settings.nextStep,
  ];
  const text = ({ url, appId }: AppConnection) => {
    const command = `SLUICE_URL='${url}' sluice hook ${appId} --agent ${id}`;
    return "plugin" in settings ? settings.plugin(command) : textToPaste(settings.entries(command), settings.required);
  };
  return [{ title: "plugin" in settings ? "As a plugin" : "As a command", advice: advice.join(" ").trim(), text }];
}
