import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { startWorker } from "@/lib/engine/worker/worker";
import { connect, migrate } from "@/lib/host/migrate";
import { settings } from "@/lib/host/settings";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { getAuditSettings } from "@/lib/services/audit/deleted-chats";
import { auditQuery, listEntries } from "@/lib/services/audit/entries";
import { openEntry } from "@/lib/services/audit/open-entry";
import { verifyAudit } from "@/lib/services/audit/verify";
import { endSession } from "@/lib/services/chats/sessions";
import { traceOf } from "@/lib/services/chats/trace";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { connectionsOf } from "@/lib/services/outside-agents/client-sessions";
import { getRun, listRuns } from "@/lib/services/pipelines/runs";
import { getSchedule } from "@/lib/services/pipelines/schedules";
import { closeDb, db } from "@/lib/store/db";
import { useAgentRoutes } from "@/test/agent-routes";
import { calls, chatWith, eventually } from "@/test/chat";
import { useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { credentialValue, fixtureSecret, readFixtures, toolEvent } from "@/test/upgrade/fixture";
import { startWebServer } from "@/test/web-server";

vi.stubEnv("SLUICE_SECRET", fixtureSecret);
useDatabase();
const agentRoutes = useAgentRoutes();

/** Long enough for the schedule to come due, and not for the approval to expire. */
const downtimeMs = 600_000;

/** Replaces the database with a fixture, and sets Sluice's clock, and the job queue's, to just after it was stored. */
async function restore(sql, storedAt) {
  const now = new Date(Date.parse(storedAt) + downtimeMs);
  await closeDb();
  const client = await connect(settings().databaseUrl);
  await client.query(`DROP SCHEMA public, graphile_worker CASCADE; CREATE SCHEMA public; ${sql}`);
  await client.query("UPDATE graphile_worker._private_jobs SET run_at = run_at + (now() - $1)", [now]);
  await client.end();
  vi.useFakeTimers({ now, toFake: ["Date"], shouldAdvanceTime: true });
}

const storedEvents = () => db().$queryRaw`SELECT stream_id, seq, type, at, data::text, hash FROM events`;

test("there is a fixture of the first release", () => {
  expect(readFixtures().map(({ release }) => release)).toContain("0.1.0-d7e3ae8");
});

describe.each(readFixtures())("data stored by $release", ({ manifest, sql }) => {
  beforeAll(() => restore(sql, manifest.storedAt));
  afterAll(() => vi.useRealTimers());

  test("opens, each thing in it continues, and the chain verifies", async ({ onTestFinished }) => {
    const [model, webhook] = await Promise.all([startModelServer(), startWebServer()]);
    vi.stubEnv("UPGRADE_MODEL_URL", model.url).stubEnv("UPGRADE_HOOK_URL", webhook.url);
    const before = await storedEvents();
    await migrate(settings().databaseUrl);
    const owner = { ...(await ensureOwner()), role: "owner" };
    const chat = (id) => chatWith(id, "assistant", { owner });
    expect(await verifyAudit(owner)).toMatchObject({ ok: true });
    expect(await getAuditSettings()).toMatchObject({ keepDeletedChats: false, isOffered: true });

    model.script("All clear.");
    const worker = await startWorker();
    onTestFinished(() => worker.stop(0).finally(model.close));

    // The run that was in flight and the schedule that came due each finish, and no step has its effect twice.
    const { runId, scheduleId, chats } = manifest;
    await eventually(() => getRun(owner, runId)).toMatchObject({ status: "succeeded" });
    await eventually(() => listRuns(owner, { scheduleId, page: 1, limit: 5 })).toMatchObject({
      runs: [{ status: "succeeded" }],
    });
    const notes = (await db().notification.findMany()).map(({ message }) => message);
    expect(notes.sort()).toEqual(["All clear.", "The run began.", "The schedule ran."]);
    expect(await chat(chats.inRun).events("message.queued")).toHaveLength(1);
    expect(await getSchedule(owner, scheduleId)).toMatchObject({ status: "active" });

    // The finished chat takes another turn, with its history, its files, its hooks and the stored credential.
    const finished = chat(chats.finished);
    const oldPlan = (await finished.log()).find(({ data }) => data.event === "tool_end");
    expect((await traceOf(owner, finished.id, oldPlan.seq)).hooks).toMatchObject([{ type: "fired", hookId: "index" }]);
    model.script(calls("WsWrite", { path: "second.md", content: "More" }), "Done.");
    expect(await finished.say("Write another.")).toMatchObject({ status: "completed" });
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("I wrote the first note.");
    expect(model.requests.at(-1).headers.authorization).toBe(`Bearer ${credentialValue}`);
    expect(await finished.file("first.md")).toBe("Première note");
    expect(await finished.file("index")).toBe("first.md;second.md;");
    await endSession(owner, finished.id);
    await eventually(() => finished.events("action.finished")).toContainEqual(
      expect.objectContaining({ hookId: "farewell" }),
    );

    // The approval still waits, and its call runs once it is given.
    const waiting = chat(chats.waiting);
    await decideApproval(owner, (await waiting.approval()).id, { decision: "approve" });
    await eventually(() => waiting.events("turn.ended")).toMatchObject([{ status: "completed" }]);
    expect(await waiting.events("call.finished")).toMatchObject([{ tool: "memory.remember", ending: "succeeded" }]);

    // The outside session's pipe is sent again, and its old token reports the call that was still running.
    await eventually(() => webhook.requests).toHaveLength(1);
    const response = await fetch(`${agentRoutes.url}/api/v1/apps/guard/claude-code`, {
      method: "POST",
      headers: { authorization: `Bearer ${manifest.token}` },
      body: JSON.stringify(toolEvent("PostToolUse", "running")),
    });
    expect((await response.json()).hookSpecificOutput.updatedToolOutput).toEqual({ stdout: "running [REDACTED]" });
    await eventually(() => webhook.requests.map(({ body }) => body)).toEqual([
      "cut-off [REDACTED]",
      "running [REDACTED]",
    ]);
    const { sessions } = await connectionsOf(owner, "guard");
    expect(sessions).toHaveLength(1);
    expect((await chat(sessions[0].id).events("call.started")).filter(({ by }) => by.type === "agent")).toHaveLength(3);

    await eventually(() => db().stream.count({ where: { status: { not: "idle" } } })).toBe(0);
    for (const entry of (await listEntries(owner, auditQuery.parse({ limit: 200 }))).entries) {
      expect((await openEntry(owner, entry)).row).toMatchObject({ streamId: entry.streamId, seq: entry.seq });
    }
    expect(await storedEvents()).toEqual(expect.arrayContaining(before));
    expect(await verifyAudit(owner)).toMatchObject({ ok: true });
  });
});
