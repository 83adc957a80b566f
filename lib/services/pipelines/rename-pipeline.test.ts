import { beforeAll, expect, test } from "vitest";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { useDatabase } from "@/test/database";
import { getPipeline, savePipeline } from "./pipelines";
import { renamePipeline } from "./rename-pipeline";

useDatabase();

let owner;
beforeAll(async () => {
  owner = await ensureOwner();
});

const text = "delaySeconds: 86400\nsteps: [{id: note, template: Hello}]\n";

test("a renamed pipeline keeps its id, text and due time, and its schedule takes the name", async () => {
  const { id, nextRunAt } = await savePipeline(owner, { name: "before", text });
  await renamePipeline(owner, { id, name: " after " });
  const schedule = { name: "after", nextRunAt };
  expect(await getPipeline(owner, "after")).toMatchObject({ id, version: 1, text, schedule });
  await expect(getPipeline(owner, "before")).rejects.toMatchObject({ code: "not_found" });
});

test("a text that repeats the old name gets the new one as its next version", async () => {
  const { id } = await savePipeline(owner, { name: "Digest", text: `name: Digest # shown on runs\n${text}` });
  await renamePipeline(owner, { id, name: "Summary" });
  expect(await getPipeline(owner, id)).toMatchObject({
    version: 2,
    text: `name: Summary # shown on runs\n${text}`,
    schedule: { name: "Summary" },
  });
});

test("a name that is taken or empty is refused", async () => {
  await savePipeline(owner, { name: "taken", text });
  const { id } = await savePipeline(owner, { name: "mine", text });
  await expect(renamePipeline(owner, { id, name: "taken" })).rejects.toMatchObject({ code: "conflict" });
  await expect(renamePipeline(owner, { id, name: " " })).rejects.toMatchObject({ code: "invalid" });
});
