import { expect, test } from "vitest";
import { sh, usePipelines } from "@/test/pipelines";
import { listApprovals } from "./approvals";

const { sluice, pipes } = usePipelines();
const app = { modules: { shell: {} }, capabilities: { approve: ["shell"] } };
const find = async (id) => (await listApprovals(sluice.owner, { page: 1, limit: 9, id })).approvals;

test("an approval names its app, its chat and the agent or step that asks", async () => {
  const chat = await sluice.chat(app, { name: "Release notes" });
  sluice.model.script({ calls: [{ name: "Bash", args: { command: "true" } }] });
  await chat.say();
  const appId = await sluice.app(app);
  const run = await pipes.run([sh("tidy", "true")], { appId, name: "Nightly" });

  const [ofChat, ofRun] = await find(undefined);
  expect(ofChat).toMatchObject({ sessionName: "Release notes", by: { type: "agent" }, agentId: "main", run: null });
  expect(ofRun).toMatchObject({ appId, by: { stepId: "tidy" }, run: { id: run.runId, name: "Nightly" } });
  expect(await find(ofRun.id)).toEqual([ofRun]);
});
