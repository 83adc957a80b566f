import { expect, test } from "vitest";
import { stringify } from "yaml";
import { findTool, toolsOf } from "@/lib/core/catalog/toolbox";
import { readApp } from "@/lib/core/spec/read-app";
import { checkCapabilities } from "./capability-gates";

function verdict({ capabilities, modules, constraints, by = "agent" }) {
  const agents = [{ id: "a", brain: { provider: "demo" }, modules }];
  const file = {
    app: { app_id: "a", name: "A" },
    agents,
    tools: { modules: { shell: { constraints }, memory: {} }, capabilities },
  };
  const { app } = readApp(stringify(file));
  const outcome = checkCapabilities({
    app,
    agent: app.agents[0],
    tool: findTool(toolsOf(app), "Bash"),
    by: { type: by },
  });
  return outcome.gate ?? outcome.type;
}

const open = { default_policy: "auto", max_risk_level: "high" };

test.each([
  ["allowed", {}],
  ["allowed", { capabilities: open }],
  ["allowed", { capabilities: { default_policy: "block", grant: [{ module: "bash", actions: ["run"] }] } }],
  ["allowed", { capabilities: { grant: [{ module: "shell", actions: ["exec"] }] } }],
  ["ask", { capabilities: { max_risk_level: "high" } }],
  ["ask", { capabilities: { grant: ["shell"], approve: ["shell.bash"] } }],
  ["gate1_module", { capabilities: { default_policy: "block", grant: ["memory"] } }],
  ["gate1_module", { modules: ["memory"], by: "hook" }],
  ["gate1_hidden", { constraints: { blocked_actions: ["bash"] } }],
  ["allowed", { constraints: { blocked_actions: ["bash"] }, by: "hook" }],
  ["gate2_risk", { capabilities: { default_policy: "auto" } }],
  ["gate4_policy", { capabilities: { ...open, grant: ["shell"], approve: ["shell"], deny: ["shell.Bash"] } }],
  ["gate4_policy", { capabilities: { deny: ["shell"] }, by: "setup" }],
])("Bash is %s under %j", (expected, app) => {
  expect(verdict(app)).toBe(expected);
});
