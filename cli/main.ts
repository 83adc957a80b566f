import path from "node:path";
import { Command } from "commander";
import { projectRoot } from "@/lib/host/project-root";
import manifest from "@/package.json" with { type: "json" };
import { addClientCommands, clientSettings, exitWith } from "./connect/commands";

const serverSettings = `
Environment, or .env in this folder:
  SLUICE_HOME   where data is kept (default: ~/.sluice, or /var/lib/sluice)
  DATABASE_URL  a Postgres to use instead of the private one`;

// Each command is imported when it is chosen, so that none spends time loading Next or the database unless it needs to.
const program = new Command("sluice")
  .description(manifest.description)
  .version(manifest.version, "-V, --version", "print the version")
  .helpOption("-h, --help", "print this help")
  .showHelpAfterError("Add --help to see how it is used.")
  .addHelpText("after", "\nBegin with `sluice start`, and open the link that it prints.");

program.commandsGroup("Run a server:");

program
  .command("start")
  .summary("run the server, its worker and its database")
  .description("Run the server, its worker and its database, and print a link that signs you in. Ctrl-C stops them.")
  .option("-p, --port <port>", "the port to listen on (default: PORT, or 3000)")
  .option("-H, --host <host>", "the address to listen on (default: HOST, or 127.0.0.1)")
  .option("--dev", "in a checkout, reload pages as their sources change")
  .addHelpText("after", `${serverSettings}\n  SLUICE_URL    the address that people open, behind a proxy`)
  .action(async (options) => (await import("./start")).start(options));

program
  .command("login")
  .summary("print a link that signs the owner in")
  .description("Print a one-time link that signs the owner in to the server that is running in this home.")
  .addHelpText("after", serverSettings)
  .action(async () => (await import("./login")).login());

program
  .command("worker")
  .summary("run one more worker")
  .description("Run turns and pipelines, with no web server. Give it the server's DATABASE_URL and SLUICE_SECRET.")
  .action(async () => (await import("./worker")).worker());

program.commandsGroup("Work with app, pack and pipeline files:");

program
  .command("check")
  .summary("validate files")
  .description("Validate files, with no server. Prints FILE:LINE:COLUMN for each mistake, and exits 1 on an error.")
  .argument("<files...>", "app, pack and pipeline files, in YAML or JSON")
  .option("--json", "print the diagnostics as a JSON list")
  .option("--strict", "exit 1 on a warning too")
  .option("--env", "warn of each env or secret name that isn't set here")
  .action(async (files, options) => (await import("./check")).check(files, options));

program
  .command("test")
  .summary("run the tests in app and pack files")
  .description("Run each app's and pack's tests, with no server, model or tool. Exits 1 on a failure.")
  .argument("<files...>", "app and pack files; a valid pipeline file is skipped")
  .action(async (files) => (await import("./test")).test(files));

program
  .command("push")
  .summary("check, test and deploy files to a server")
  .description("Check and test files, then save those that differ from the server's. If any fails, none is pushed.")
  .argument("<files...>", "app, pack and pipeline files, in YAML or JSON")
  .option("-n, --dry-run", "print what would change, and change nothing")
  .option("--strict", "push nothing on a warning too")
  .addHelpText(
    "after",
    `${clientSettings}\n\nExample:\n  sluice push --dry-run packs/*.yaml apps/*.yaml pipelines/*.yaml`,
  )
  .action(async (files, options) => (await import("./push/push")).push(files, options));

program.commandsGroup("Connect an outside agent:");

addClientCommands(program, path.join(projectRoot, "bin", "sluice-client.cjs"));

program
  .command("mcp")
  .summary("offer an app's tools to an MCP client")
  .description("Offer an app's tools to an MCP client over stdio, behind the app's capability gates and hooks.")
  .argument("<app>", "the app's id")
  .addHelpText("after", clientSettings)
  .action(async (appId) => (await import("./mcp")).mcp(appId));

program.commandsGroup("Manage the data:");

const audit = program
  .command("audit")
  .summary("verify the audit log")
  .description("Work with the audit log of the server that is running in this home.")
  .helpCommand(false);

audit
  .command("verify")
  .summary("check that every entry is as it was written")
  .description("Check that no entry was edited, removed, inserted or reordered. Exits 1 if one was.")
  .option("--against <files...>", "also compare the database with the lines that were posted to SLUICE_AUDIT_URL")
  .addHelpText("after", serverSettings)
  .action(async (options) => (await import("./audit")).verify(options));

audit
  .command("reset-stream")
  .summary("forget what has been posted to SLUICE_AUDIT_URL")
  .description("Forget what has been posted to SLUICE_AUDIT_URL. While that is set, the whole log is then sent again.")
  .addHelpText("after", serverSettings)
  .action(async () => (await import("./audit")).resetStream());

program
  .command("backup")
  .summary("write a backup")
  .description("Write the database, the working directories and the secret to one file, which is not encrypted.")
  .argument("[file]", "a new .tar.gz file (default: one named for the time, in this folder)")
  .addHelpText("after", serverSettings)
  .action(async (file) => (await import("./backup")).backup(file));

program
  .command("restore")
  .summary("restore a backup")
  .description("Fill SLUICE_HOME, and DATABASE_URL if it is set, from a backup. Stop Sluice first.")
  .argument("<file>", "a file that `sluice backup` wrote")
  .option("--force", "set aside the data that is there, instead of refusing")
  .addHelpText("after", serverSettings)
  .action(async (file, options) => (await import("./backup")).restore(file, options));

program.commandsGroup("Help:").helpCommand("help [command]", "print a command's help");

await program.parseAsync().catch(exitWith);
