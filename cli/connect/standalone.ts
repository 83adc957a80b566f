// The entry of the bundle that has the client's commands and none of the server's.
import { Command } from "commander";
import manifest from "@/package.json" with { type: "json" };
import { addClientCommands, exitWith } from "./commands";

export async function run(launcher: string): Promise<void> {
  const program = new Command("sluice")
    .description("Connects a coding agent to a Sluice server.")
    .version(manifest.version, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .showHelpAfterError("Add --help to see how it is used.");
  addClientCommands(program, launcher);
  await program.parseAsync().catch(exitWith);
}
