import { describe, expect, test } from "vitest";
import { each, say, step, tell, usePipelines } from "@/test/pipelines";
import { rerun } from "./rerun";
import { trySavedStep } from "./try-step";

const { sluice, pipes } = usePipelines();
const look = (agentId) => step("look", "read_agent_output", { agentId });
const again = async (runId, options) => pipes.wait((await rerun(sluice.owner, runId, options)).runId);
const latest = { version: "latest" };

describe("going on with the latest version", () => {
  test("uses the fix and repeats nothing, even after a plain retry and a renamed step", async () => {
    await sluice.chat({}, { name: "surveyor" });
    await pipes.save("survey", { steps: [tell("mail", "Sent once"), look("surveyer")] });
    const failed = await pipes.runSaved("survey");
    expect(failed.latestVersion).toBeNull();
    await pipes.save("survey", { steps: [tell("notice", "Sent once"), look("surveyor")] });
    const plain = await again(failed.runId);
    expect(plain).toMatchObject({ status: "failed", pipelineVersion: 1, latestVersion: 2 });

    const fixed = await again(failed.runId, latest);
    expect(fixed).toMatchObject({ status: "succeeded", pipelineVersion: 2, rerunOf: plain.runId });
    expect((await again(failed.runId, latest)).runId).toBe(fixed.runId);
    expect(await pipes.told("Sent once")).toBe(1);
  });

  test("keeps finished items and steps, wherever the items have moved in the list", async () => {
    const [a, b, c] = [{ name: "a", n: 1 }, { name: "b" }, { name: "c", n: 3 }];
    const loop = (items, line) => each("each", items, [tell("tell", "Item {{item.name}}"), say("line", line)]);
    await pipes.save("loop", { steps: [loop([a, b, c], "{{item.n}}")] });
    const first = await pipes.runSaved("loop");
    await pipes.save("loop", { steps: [look("nobody"), loop([a, b, c], "{{item.n}}")] });
    const second = await again(first.runId, latest);
    await pipes.save("loop", { steps: [loop([c, b, a], "{{item.n ?? '0'}}")] });

    expect((await again(second.runId, latest)).steps[0].output.text).toBe("3\n0\n1");
    expect(await Promise.all(["Item a", "Item b", "Item c"].map(pipes.told))).toEqual([1, 1, 1]);
  });

  test("asks for an input that was added, and refuses a run of no saved pipeline", async () => {
    await pipes.save("grown", { steps: [look("nobody")] });
    const { runId } = await pipes.runSaved("grown");
    await pipes.save("grown", { inputs: { who: "string" }, steps: [say("look", "{{inputs.who}}")] });
    await expect(again(runId, latest)).rejects.toThrow("The input `who` is missing");
    expect((await again(runId, { ...latest, inputs: { who: "me" } })).steps[0].output.text).toBe("me");
    await expect(again((await pipes.run([look("nobody")])).runId, latest)).rejects.toMatchObject({ code: "conflict" });
  });
});

test("a step is tried alone on the last run's values, and is not among the pipeline's runs", async () => {
  const file = (line) => ({
    inputs: { list: "array" },
    steps: [
      tell("first", "Not again"),
      each("each", "{{inputs.list}}", [say("upper", "<{{item}}>"), say("line", line)]),
    ],
  });
  const { id } = await pipes.save("trial", file("old"));
  await pipes.runSaved("trial", { list: ["x", "y"] });
  const text = JSON.stringify(file("{{index}} {{steps.upper.text}} {{inputs.list}}"));
  const tried = await pipes.wait(
    (await trySavedStep(sluice.owner, "trial", { text, step: "each.line", index: 1 })).runId,
  );
  expect(tried).toMatchObject({ trigger: "try", steps: [{ output: { text: '1 <y> ["x","y"]' } }] });
  expect([await pipes.told("Not again"), (await pipes.runs({ pipelineId: id })).length]).toEqual([1, 1]);
  await expect(trySavedStep(sluice.owner, "trial", { step: "line", index: 2 })).rejects.toThrow("has no item 2");
});
