import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const folder = path.join(import.meta.dirname, "releases");

/** The `SLUICE_SECRET` that every fixture is stored under. It protects nothing else. */
export const fixtureSecret = "upgrade-test-only-".repeat(4);
export const credentialValue = "upgrade-test-credential";

/** What the test needs in order to find the stored data. It is the first line of the fixture, as an SQL comment. */
export interface Manifest {
  storedAt: string;
  chats: { finished: string; waiting: string; inRun: string };
  /** The app token of the outside agent. */
  token: string;
  scheduleId: string;
  runId: string;
}

export function writeFixture(release: string, manifest: Manifest, sql: string): string {
  const file = path.join(folder, `${release}.sql`);
  writeFileSync(file, `-- ${JSON.stringify(manifest)}\n${sql}`);
  return file;
}

export function readFixtures(): { release: string; manifest: Manifest; sql: string }[] {
  return readdirSync(folder).map((file) => {
    const sql = readFileSync(path.join(folder, file), "utf8");
    return { release: path.basename(file, ".sql"), manifest: JSON.parse(sql.slice(3, sql.indexOf("\n"))), sql };
  });
}

/** An event of the outside session, about a `Bash` call that prints its own name and a key. */
export function toolEvent(hook_event_name: "PreToolUse" | "PostToolUse", name: string) {
  return {
    hook_event_name,
    session_id: "outside",
    tool_name: "Bash",
    tool_use_id: name,
    tool_input: { command: `print ${name}` },
    ...(hook_event_name === "PostToolUse" && { tool_response: { stdout: `${name} key-123` } }),
  };
}
