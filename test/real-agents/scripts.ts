// What the scripted model asks each agent to do, and what must come of it. The hooks are in app.yaml.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Script, Trial } from "./trial";

export type Check = (claim: string, holds: boolean) => void;

export async function* withServerUp(trial: Trial, server, check: Check): Script {
  const { agent, program, project, appId } = trial;
  const file = (name: string) => path.join(project, name);
  const has = (name: string) => existsSync(file(name));

  let sent = yield program.shell("touch gated");
  check("a gate stops a command, and the model is told why", !has("gated") && sent.includes("may not be made"));

  yield program.shell("touch original");
  check("a command is rewritten", has("rewritten") && !has("original"));

  writeFileSync(file("notes.txt"), "See ticket-4711.\n");
  sent = yield program.shell("cat notes.txt");
  check("a result is rewritten", sent.includes("See [REDACTED]") && !sent.includes("ticket-4711"));
  check("a hook's note reaches the model", sent.includes("A hook has read this."));

  yield program.shell("expr 4000 + 242");
  check("a pipe gets a command's output", await isPiped(server, appId, "4242"));

  sent = yield program.write(file("locked.txt"), "text");
  check("a gate on a path stops a write", !has("locked.txt") && sent.includes("That file is locked"));

  yield program.write(file("draft.txt"), "first");
  if (program.read) yield program.read(file("draft.txt"));
  yield program.edit(file("draft.txt"), "first", "second");
  check("other calls run", has("draft.txt") && readFileSync(file("draft.txt"), "utf8").includes("second"));

  sent = yield { ...program.sum, args: { a: 40_000, b: 7013 } };
  check("an MCP tool's result is rewritten", sent.includes("is [REDACTED]") && !sent.includes("47013"));

  sent = yield program.shell("ls missing");
  // Codex's events have no exit code.
  if (agent.id !== "codex") check("a hook sees that a command failed", sent.includes("A hook saw it fail."));

  if (!agent.cannot.includes("be sent back to work")) {
    sent = yield "Done.";
    check("a gate on `stop` sends the agent back", sent.includes("Check your work first"));
  }
  yield* withApproval(trial, server, check);
}

/** It comes last, because an agent that waits for its user has to be stopped. */
async function* withApproval({ agent, program, project, appId, stop }: Trial, server, check: Check): Script {
  if (program.waitsForUser) setTimeout(stop, 10_000);
  const hasRun = () => existsSync(path.join(project, "asked"));
  const sent = yield program.shell("touch asked");
  check("`ask` stops a command that no one approves", !hasRun());
  if (!agent.cannot.includes("ask")) return;
  const isApproved = sent.includes("/inbox") && (await approve(server, appId));
  yield program.shell("touch asked");
  check("an approval in the inbox lets it through", isApproved && hasRun());
}

export async function* withServerDown({ program, project, setup }: Trial, check: Check): Script {
  const has = (name: string) => existsSync(path.join(project, name));
  let sent = yield program.shell("touch offline");
  if (setup === "hook") {
    return check("with the server down, a call is refused", !has("offline") && sent.includes("could not check"));
  }
  check("with the server down, an allowed call runs", has("offline"));
  sent = yield program.shell("touch gated");
  check("with the server down, a gate holds", !has("gated") && sent.includes("may not be made"));
  yield program.shell("expr 5000 + 353");
}

async function approve(server, appId: string): Promise<boolean> {
  const ids = await sessionIdsOf(server, appId);
  const { approvals } = await (await server.api("GET", "/api/v1/approvals")).json();
  const approval = approvals.find(({ sessionId }) => ids.includes(sessionId));
  return (
    Boolean(approval) && (await server.api("POST", `/api/v1/approvals/${approval.id}`, { decision: "approve" })).ok
  );
}

/** Whether the app's pipe writes `text` in one of its sessions before the time is up. */
export async function isPiped(server, appId: string, text: string, seconds = 20): Promise<boolean> {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(500)) {
    for (const id of await sessionIdsOf(server, appId)) {
      const piped = await server.api("GET", `/api/v1/sessions/${id}/files/piped.txt`);
      if (piped.ok && (await piped.text()).includes(text)) return true;
    }
  }
  return false;
}

async function sessionIdsOf(server, appId: string): Promise<string[]> {
  const { sessions } = await (await server.api("GET", `/api/v1/sessions?appId=${appId}`)).json();
  return sessions.map(({ id }) => id);
}
