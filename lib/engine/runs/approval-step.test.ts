import { expect, test } from "vitest";
import { decideApproval, listApprovals } from "@/lib/services/inbox/approvals";
import { readInbox } from "@/lib/services/inbox/inbox";
import { cancelRun } from "@/lib/services/pipelines/runs";
import { listen } from "@/lib/store/live";
import { eventually } from "@/test/chat";
import { confirm, each, say, usePipelines } from "@/test/pipelines";
import { addUser } from "@/test/team";

const { sluice, pipes } = usePipelines();
const page = { page: 1, limit: 50 };
const inboxOf = async (actor) => (await listApprovals(actor, page)).approvals;

test("waits in the inbox with its message, and gives who approved", async () => {
  const run = await pipes.run([
    say("a", "v2"),
    confirm("ok", { message: "Ship {{steps.a.text}}?", timeout: "3d" }),
    say("end"),
  ]);
  expect(run).toMatchObject({ status: "waiting", steps: [{}, { status: "waiting" }, { status: "queued" }] });
  const [approval] = await inboxOf(sluice.owner);
  expect(approval).toMatchObject({ reason: "Ship v2?", appId: null, run: { id: run.runId }, by: { stepId: "ok" } });
  expect(Math.round((Date.parse(approval.expiresAt) - Date.now()) / 3_600_000)).toBe(72);

  await decideApproval(sluice.owner, approval.id, { decision: "approve" });
  const { status, steps } = await pipes.ended(run.runId);
  expect([status, steps[1].output]).toEqual(["succeeded", { approved: true, by: sluice.owner.email, reason: "" }]);
});

test("a denial or silence fails the step, and a cancel withdraws it", async () => {
  const denied = await pipes.run([confirm("ok")]);
  await decideApproval(sluice.owner, denied.steps[0].approvalId, { decision: "deny", reason: "Not today" });
  expect((await pipes.ended(denied.runId)).error).toContain(`denied by ${sluice.owner.email}: Not today`);

  expect((await pipes.ended(await pipes.start([confirm("ok", { timeout: 0.1 })]))).error).toContain("in time");

  const { runId } = await pipes.run([each("each", [1, 2], [confirm("ok")], { concurrency: 2 })]);
  await eventually(() => inboxOf(sluice.owner)).toHaveLength(2);
  await cancelRun(sluice.owner, runId);
  expect((await pipes.ended(runId)).status).toBe("cancelled");
  expect(await inboxOf(sluice.owner)).toEqual([]);
});

test("only its approvers are notified of it, see it and answer it", async () => {
  const [lead, other] = [
    await addUser(sluice.owner, "lead@example.com"),
    await addUser(sluice.owner, "other@example.com"),
  ];
  const received = [];
  const stop = await listen(`user:${lead.id}`, (update) => received.push(update.approvalId));
  const run = await pipes.run([confirm("ok", { approvers: ["Lead@Example.com"] })]);
  const { approvalId } = run.steps[0];
  await eventually(() => received).toContain(approvalId);
  stop();

  expect([await inboxOf(sluice.owner), await inboxOf(other)]).toEqual([[], []]);
  expect(await inboxOf(lead)).toMatchObject([{ id: approvalId, onBehalfOf: sluice.owner.email }]);
  expect((await readInbox(lead, page)).pendingApprovals).toBe(1);
  const answer = (actor) => decideApproval(actor, approvalId, { decision: "approve" });
  await expect(answer(sluice.owner)).rejects.toMatchObject({ code: "forbidden" });
  await expect(answer(other)).rejects.toMatchObject({ code: "not_found" });
  await answer(lead);
  expect((await pipes.ended(run.runId)).steps[0].output.by).toBe("lead@example.com");

  const admin = await addUser(sluice.owner, "admin@example.com", "admin");
  await pipes.run([confirm("ok", { approvers: "admins" })]);
  const seen = await Promise.all([sluice.owner, admin, lead].map(inboxOf));
  expect(seen.map(({ length }) => length)).toEqual([1, 1, 0]);
  expect((await pipes.run([confirm("ok", { approvers: "gone@example.com" })])).error).toContain(
    "No user has the address",
  );
});
