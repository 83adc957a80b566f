import type { Command } from "commander";
import * as agentEvents from "@/cli/agent-events";
import { hook } from "@/cli/hook.js";
import { importTranscripts } from "@/cli/import/import";
import { agents } from "@/lib/core/agents/agents";
import { transcriptFormats } from "@/lib/core/agents/transcript-formats";
import { connect } from "./connect";
import { disconnect } from "./disconnect";
import { doctor } from "./doctor";

const agentIds = agents.map(({ id }) => id).join(", ");

export const clientSettings = `
Environment:
  SLUICE_URL    the server (default: http://127.0.0.1:3000)
  SLUICE_TOKEN  an API token`;

/** Adds the commands that run beside an outside agent. `launcher` is the file that the agent's hooks will start. */
export function addClientCommands(program: Command, launcher: string): void {
  program
    .command("connect")
    .summary("put an app's hooks on an agent on this machine")
    .description("Sign in through the browser, and add `sluice hook --local` to the agent's settings.")
    .argument("<agent>", agentIds)
    .requiredOption("--app <app>", "the app's id")
    .option("--url <url>", "the server (default: SLUICE_URL)")
    .option("--token <token>", "a token to use in place of signing in (default: SLUICE_TOKEN)")
    .option("--no-browser", "print the link to sign in, and don't open it")
    .option("--project", "change the settings of the project in this folder, and not the user's")
    .option("--allow-local-actions", "let the app's hooks run commands on this machine")
    .option("--managed", "print settings for every machine of a fleet, and change nothing")
    .option("--sign-in-only", "leave the agent's settings alone, where managed ones have the hooks")
    .addHelpText("after", clientSettings)
    .action((agent, options) => connect(agent, options, launcher));

  program
    .command("disconnect")
    .summary("undo connect")
    .description("Take Sluice's hooks out of the agent's settings, and forget the token once no agent uses it.")
    .argument("<agent>", agentIds)
    .option("--app <app>", "only this app's hooks")
    .action(disconnect);

  program
    .command("doctor")
    .summary("check this machine's connections")
    .description("Check each connection, and send a test event through it. Exits 1 if something is wrong.")
    .action(() => doctor(launcher));

  program
    .command("import")
    .summary("record past sessions from an agent's transcripts")
    .description("Redact the sessions in an agent's transcripts, and record those that the app lacks. No hook fires.")
    .argument("<agent>", Object.keys(transcriptFormats).join(", "))
    .argument("<folder>", "where the transcripts are, at any depth")
    .requiredOption("--app <app>", "the app's id")
    .option("--restore-deleted", "also import the sessions whose imported chats you have deleted")
    .addHelpText(
      "after",
      `${clientSettings}\nWithout them, it uses what \`sluice connect\` stored.\n\n` +
        "Example:\n  sluice import claude-code ~/.claude/projects --app guard",
    )
    .action(importTranscripts);

  program
    .command("hook")
    .summary("answer an outside agent's hook event")
    .description("Answer the agent's hook event on standard input. If it can't be checked, a call is blocked.")
    .argument("<app>", "the app's id")
    .option("--agent <agent>", `the agent that sent it: ${agentIds}; the first, unless set`)
    .option("--local", "decide on this machine from a cached policy, and deliver the event afterwards")
    .addHelpText("after", clientSettings)
    .action((appId, { agent, local }, command: Command) =>
      // The launcher answers `--local` itself, before this parser is loaded.
      local
        ? command.error("Write it as: sluice hook APP [--agent AGENT] --local", { exitCode: 2 })
        : hook(appId, agent, async () => agentEvents),
    );
}

/** Prints an error that was written for the user with no stack, and ends the process. */
export function exitWith(error: unknown): never {
  console.error(error instanceof Error && ["SetupError", "SluiceError"].includes(error.name) ? error.message : error);
  process.exit(1);
}
