import { expect, test } from "vitest";
import { createAppStore } from "@/components/app-editor/app-store";
import { everyTool } from "@/lib/core/catalog/modules";
import { exampleCall, firstSample, readSample, withArguments } from "./sample-draft";

const text = `app: {app_id: desk, name: Desk}
agents: [{id: main, brain: {provider: demo}}]
tools: {modules: {shell: {}}}
`;

test("a dry run starts from the app's latest recorded call, whose result goes when the arguments change", () => {
  const call = {
    tool: "shell.bash",
    params: { command: "npm test" },
    result: { success: false, data: { exit_code: 1 }, error: "It exited with 1.", metadata: {} },
  };
  const store = createAppStore("desk", { version: 1, text });
  store.setState({ recordedCalls: [{ ...call, runByClient: false }] });
  expect(readSample(firstSample(store.getState()))).toMatchObject({ type: "read", sample: call });
  const changed = withArguments(firstSample(store.getState()), "command: ls", store.getState().tools[0]);
  expect(changed.result).not.toContain("It exited");
});

test("every tool has an example call that reads as a sample", () => {
  const tools = everyTool;
  expect(tools.filter((tool) => readSample(exampleCall(tool)).type !== "read").map(({ id }) => id)).toEqual([]);
});
