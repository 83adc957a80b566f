import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";

const typedUse = `
import { Agent, tool as agentsTool } from "@openai/agents";
import { generateText, tool } from "ai";
import { Sluice } from "sluice/client";
import { z } from "zod";

const sluice = new Sluice({ appId: "support" });
const schema = z.object({ limit: z.number() });
const tools = sluice.wrap({ count: tool({ inputSchema: schema, execute: ({ limit }) => limit }) });
const { staticToolResults } = await generateText({ model: "any", prompt: "Count.", tools });
staticToolResults[0].output satisfies number;
const count = agentsTool({ name: "count", description: "", parameters: schema, execute: ({ limit }) => limit });
new Agent({ name: "Support", tools: sluice.wrap([count]) });
(await sluice.call({ tool: "count", params: { limit: 1 } }, async ({ limit }) => limit)).result satisfies number;
// @ts-expect-error
new Sluice({});
`;

test("sluice/client loads with no other package installed, and its types fit both SDKs' tools", () => {
  const project = mkdtempSync(path.join(tmpdir(), "sluice-client-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  const node = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" }).output.join("");
  const tsc = (...args) => node(path.resolve("node_modules/typescript/bin/tsc"), ...args);

  cpSync("package.json", path.join(project, "node_modules/sluice/package.json"));
  expect(tsc("--project", path.resolve("client"), "--outDir", "node_modules/sluice/client/dist")).toBe("");
  const exported = node("--input-type=module", "-e", 'console.log(Object.keys(await import("sluice/client")).join())');
  expect(exported).toBe("CallRefusedError,Sluice,UncheckedCallError\n");

  mkdirSync(path.join(project, "node_modules/@openai"));
  for (const name of ["@openai/agents", "ai", "zod"]) {
    symlinkSync(path.resolve("node_modules", name), path.join(project, "node_modules", name));
  }
  writeFileSync(path.join(project, "agent.mts"), typedUse);
  expect(tsc("--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "agent.mts")).toBe("");
});
