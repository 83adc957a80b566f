import { describe, expect, test } from "vitest";
import { rerun } from "@/lib/services/pipelines/rerun";
import { db } from "@/lib/store/db";
import { ask, say, step, usePipelines } from "@/test/pipelines";

const { sluice, pipes } = usePipelines();

describe("outputSchema", () => {
  const outputSchema = { type: "object", properties: { ok: { type: "boolean" } }, required: ["ok"] };
  async function answering(replies, schema = outputSchema) {
    const chat = await sluice.chat({});
    sluice.model.script(...replies.map((text) => ({ text })));
    const args = { agentId: chat.id, instructions: "Is it up?", outputSchema: schema };
    return pipes.run([step("ask", "send_instructions_to_agent", args)]);
  }

  test.each([['{"ok":true}'], ['```json\n{"ok":true}\n```'], ['Here it is: {"ok":true}.']])(
    "reads %j",
    async (reply) => {
      expect((await answering([reply])).steps[0].output.data).toEqual({ ok: true });
      expect(sluice.model.requests).toHaveLength(1);
    },
  );

  test("asks once more with what was wrong, and no more than that", async () => {
    expect((await answering(['{"ok":"yes"}', '{"ok":false}'])).steps[0].output.data).toEqual({ ok: false });
    expect(sluice.model.requests[1].messages.at(-1).content).toMatch(/ok must be boolean[\s\S]*Is it up\?/);
    expect((await answering(["Yes.", "{}"])).error).toMatch(/even when asked again.*required property 'ok'/);
    expect(sluice.model.requests).toHaveLength(4);
  });

  test("an error names the chat as its user did, although the step gives its id", async () => {
    const chat = await sluice.chat({});
    await db().session.update({ where: { id: chat.id }, data: { name: "Uptime" } });
    sluice.model.script("Yes.", "No.", { status: 400 });
    const args = { agentId: chat.id, instructions: "Is it up?", outputSchema };
    const errorOfRun = async () => (await pipes.run([step("ask", "send_instructions_to_agent", args)])).error;

    expect(await errorOfRun()).toContain('The reply of "Uptime" doesn\'t fit');
    expect(await errorOfRun()).toContain('The turn of "Uptime" ended as failed.');
  });

  test("a schema that is none fails before the agent is asked", async () => {
    expect((await answering([], { type: "boolen" })).error).toContain("not a usable JSON Schema");
  });
});

test("sinceLastRun brings each reply to one successful run, for each step by itself", async () => {
  const chat = await sluice.chat({});
  for (const text of ["1", "2", "3"]) {
    sluice.model.script({ text });
    await chat.say();
  }
  const read = (id, args) => step(id, "read_agent_output", { agentId: chat.id, ...args });
  await pipes.save("digest", {
    inputs: { who: { type: "string", default: chat.id } },
    steps: [
      read("peek"),
      read("few", { sinceLastRun: true, limit: 2 }),
      read("all", { sinceLastRun: true }),
      read("mail", { agentId: "{{inputs.who}}" }),
    ],
  });
  const texts = ({ steps }) => steps.slice(1, 3).map(({ output }) => output.messages.map(({ text }) => text).join(""));

  const failed = await pipes.runSaved("digest", { who: "latecomer" });
  expect([failed.status, failed.steps[1].output.hasMore]).toEqual(["failed", true]);
  expect(texts(await pipes.runSaved("digest", { who: "nobody" }))).toEqual(["12", "123"]);
  await sluice.chat({}, { name: "latecomer" });
  expect(texts(await pipes.wait((await rerun(sluice.owner, failed.runId)).runId))).toEqual(["12", "123"]);
  expect(texts(await pipes.runSaved("digest"))).toEqual(["3", ""]);
  expect(texts(await pipes.runSaved("digest"))).toEqual(["", ""]);
});

test("within a run, a name means the chat that the run has made", async () => {
  await pipes.useScriptedDefault();
  sluice.model.respond(() => ({ text: "Hello." }));
  await pipes.save("fresh", {
    steps: [step("make", "create_agent", { name: "Editor" }), ask("ask", "editor"), say("end")],
  });
  for (const _ of [1, 2]) {
    const { status, steps } = await pipes.runSaved("fresh");
    expect([status, steps[1].output.agentId]).toEqual(["succeeded", steps[0].output.id]);
  }
});
