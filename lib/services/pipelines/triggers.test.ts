import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { POST as inbound } from "@/app/api/v1/pipelines/[id]/inbound/route";
import { starters } from "@/lib/core/spec/pipeline-graph/starters";
import { decideApproval } from "@/lib/services/inbox/approvals";
import { saveCredential } from "@/lib/services/settings/credentials";
import { db } from "@/lib/store/db";
import { eventually } from "@/test/chat";
import { ask, say, step, tell, usePipelines } from "@/test/pipelines";
import { addUser } from "@/test/team";
import { savePipeline } from "./pipelines";

const { sluice, pipes } = usePipelines();
const inputs = { who: { type: "string" }, times: { type: "number", default: 1 } };
const steps = [say("line", "{{inputs.who}} × {{inputs.times}}")];

async function post(id, body, headers = {}) {
  const init = { method: "POST", body: JSON.stringify(body), headers };
  const response = await inbound(new Request("http://localhost/api", init), { params: { id } });
  return { status: response.status, ...(await response.json()) };
}
const addSecret = (name, apiKey) => saveCredential(sluice.owner, { name, scope: "system_wide", apiKey });

test("a run takes its inputs' defaults, and is refused with each input that doesn't fit", async () => {
  await pipes.save("typed", { inputs, steps });
  expect((await pipes.runSaved("typed", { who: "Ada" })).steps[0].output.text).toBe("Ada × 1");
  await expect(pipes.runSaved("typed", { woh: "Ada", times: "2" })).rejects.toThrow(
    /Did you mean `who`\?.*`who` is missing.*`times` must be a number, not text/,
  );
});

describe("a webhook", () => {
  test("needs its key, and starts one run for one delivery", async () => {
    const file = { inputs, steps, trigger: { webhook: { api_key: "{{secret.HOOK_KEY}}" } } };
    const { id } = await pipes.save("keyed", file);
    const headers = { "x-api-key": "open sesame", "idempotency-key": "d1" };
    expect((await post("keyed", { who: "A" }, headers)).status).toBe(503);
    await addSecret("HOOK_KEY", "open sesame");
    await savePipeline(await addUser(sluice.owner, "member@example.com"), {
      name: "keyed",
      text: JSON.stringify(file),
    });

    expect((await post("keyed", { who: "A" }, { "x-api-key": "wrong" })).status).toBe(401);
    expect((await post("keyed", { who: 5 }, headers)).status).toBe(422);
    expect((await post("typed", { who: "A" }, headers)).status).toBe(404);
    const answers = await Promise.all(
      ["keyed", id, "keyed"].map((name) => post(name, { who: "A", extra: 1 }, headers)),
    );
    expect(answers).toEqual(Array(3).fill({ status: 202, runId: answers[0].runId }));
    expect(await pipes.wait(answers[0].runId)).toMatchObject({ trigger: "webhook", inputs: { who: "A", times: 1 } });
    expect(await pipes.runs({ pipelineId: id })).toHaveLength(1);
  });

  test("checks a signature of the body", async () => {
    await pipes.save("signed", { inputs, steps, trigger: { webhook: { signature_secret: "pepper" } } });
    const headers = {
      "x-signature-256": `sha256=${createHmac("sha256", "pepper").update('{"who":"A"}').digest("hex")}`,
    };
    expect((await post("signed", { who: "A" }, headers)).status).toBe(202);
    expect((await post("signed", { who: "B" }, headers)).status).toBe(401);
  });

  test("starts the starter that reviews a list, which mails only what is wrong and approved", async () => {
    const { name, text } = starters.find((starter) => starter.name === "review-changes");
    await Promise.all([
      savePipeline(sluice.owner, { name, text }),
      addSecret("REVIEW_KEY", "k3y"),
      pipes.useScriptedDefault(),
    ]);
    sluice.model.respond(({ messages }) => ({
      text: JSON.stringify({ risky: /Drop/.test(messages.at(-1).content), why: "Loss" }),
    }));
    const review = async (changes) => pipes.wait((await post(name, { changes }, { "x-api-key": "k3y" })).runId);

    expect((await review(["Fix a"])).status).toBe("succeeded");
    const run = await review(["Fix a", "Drop b"]);
    expect([run.status, pipes.smtp.mails]).toEqual(["waiting", []]);
    await decideApproval(sluice.owner, run.steps[2].approvalId, { decision: "approve" });
    await pipes.ended(run.runId);
    expect(pipes.smtp.mails.map((mail) => mail.text.trim())).toEqual(["Drop b: Loss"]);
  });
});

describe("the action run_pipeline", () => {
  const starts = (name, given) => [
    { id: "start", on: "tool_end", action: { type: "run_pipeline", name, inputs: given } },
  ];
  const write = { name: "workspace.write", args: { path: "a", content: "b" } };
  const failures = async () => {
    const outcomes = await db().event.findMany({ where: { type: "action.finished" } });
    return outcomes.flatMap(({ data }) => data.failure?.message ?? []).join("\n");
  };
  async function fire(hooks) {
    const chat = await sluice.chat({ modules: { workspace: {} }, hooks });
    sluice.model.script({ calls: [write] }, { text: "Done." });
    await chat.say();
    return chat;
  }

  test("starts one run with the event's values, or fails saying why", async () => {
    const { id } = await pipes.save("triage", { inputs, steps });
    const chat = await fire(starts("triage", { who: "{{tool.params}}" }));
    const [run, ...more] = await pipes.runs({ pipelineId: id });
    expect(more).toEqual([]);
    expect(await pipes.wait(run.runId)).toMatchObject({
      ...{ trigger: "hook", hook: { hookId: "start", streamId: chat.id } },
      inputs: { who: expect.stringContaining('"path":"a"') },
    });

    await fire(starts("triage", {}));
    await fire(starts("absent", {}));
    expect(await failures()).toMatch(
      /`who` is missing[\s\S]*no pipeline "absent"|no pipeline "absent"[\s\S]*`who` is missing/,
    );
  });

  test.each(["its own step", "an agent that it instructs"])("is stopped three deep when fired by %s", async (way) => {
    const chat = await sluice.chat({ modules: { workspace: {} }, hooks: starts(way, {}) });
    sluice.model.respond(({ messages }) => (messages.at(-1).role === "user" ? { calls: [write] } : { text: "Done." }));
    const fires = way === "its own step" ? step("write", write.name, write.args) : ask("ask", chat.id);
    await pipes.save(way, { appId: chat.appId, steps: [tell("tell", way), fires] });
    await pipes.runSaved(way);
    await eventually(failures).toContain(`"${way}" was not started: hooks and pipelines may start each other 3 deep`);
    expect(await pipes.told(way)).toBe(4);
  });
});
