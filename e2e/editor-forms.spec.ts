import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { readApp } from "../lib/core/spec/read-app";
import { server, signIn } from "../test/browser";

const appFile = (id: string) => `app: {app_id: ${id}, name: Forms}
agents:
  - id: main
    brain: {provider: demo}
tools:
  modules: {shell: {}, workspace: {}}
  capabilities:
    default_policy: block
    grant: [shell]
runtime:
  hooks:
    - id: note
      on: tool_end
      priority: 10 # early
      action: {type: log, message: done}
`;

async function open(page, id: string) {
  await server.api("PUT", `/api/v1/apps/${id}`, appFile(id));
  await signIn(page);
  await page.goto(`/apps/${id}`);
  await expect(page.getByRole("group", { name: "Hook note" })).toBeVisible();
  const inspector = page.getByRole("region", { name: "Inspector" });
  return {
    inspector,
    selectHook: () => page.getByRole("group", { name: "Hook note" }).getByText("note", { exact: true }).click(),
    async pick(trigger, option: RegExp) {
      await trigger.click();
      await page.getByRole("option", { name: option }).click();
    },
    async section(name: string) {
      await page.getByRole("button", { name: "Agents and tools" }).click();
      await page.getByRole("tab", { name }).click();
    },
    async save() {
      await page.keyboard.press("Control+s");
      await expect(page.getByText("Saved", { exact: true })).toBeVisible();
      const { yaml } = await (await server.api("GET", `/api/v1/apps/${id}`)).json();
      return { yaml, ...readApp(yaml) };
    },
  };
}

test("a hook becomes an audit log by mouse alone, and its destination is allowed in one click", async ({ page }) => {
  const { inspector, selectHook, pick, save } = await open(page, "forms-mouse");
  await selectHook();
  await pick(inspector.getByLabel("Condition"), /^Tool is/);
  await pick(inspector.getByRole("button", { name: "Add a tool" }), /^shell\.bash/);
  await inspector.getByRole("button", { name: /^Log/ }).click();
  await pick(inspector.getByLabel("Action"), /^Pipe/);
  await pick(inspector.getByLabel("Destination"), /^workspace\.write/);
  await expect(inspector).toContainText("is not granted");
  await inspector.getByRole("button", { name: "Allow workspace.write" }).click();

  await inspector.getByRole("button", { name: "Use audit.log" }).click();
  await inspector.getByRole("button", { name: /^Map Tool name/ }).click();
  await expect(inspector.getByRole("note", { name: "Content would be" })).toHaveText("shell.bash");
  await inspector.getByRole("button", { name: /^Map Output/ }).dragTo(inspector.getByLabel("Content", { exact: true }));
  await inspector.getByRole("switch", { name: "Append" }).click();

  const { app, diagnostics } = await save();
  expect(diagnostics).toEqual([]);
  expect(app.runtime.hooks[0]).toMatchObject({
    condition: { type: "tool_name", match: ["shell.bash"] },
    action: { to: "workspace.write", map: { path: "audit.log", content: "{{tool.result.stdout}}", append: true } },
  });
  expect((await new AxeBuilder({ page }).include("[aria-label=Inspector]").analyze()).violations).toEqual([]);
});

test("an action is changed and mapped by keyboard alone", async ({ page }) => {
  const { inspector, selectHook, save } = await open(page, "forms-keys");
  async function tabTo(target) {
    const isFocused = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 30 && !(await isFocused()); presses++) await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  }
  async function search(trigger, text: string) {
    await tabTo(trigger);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await selectHook();
  await inspector.getByLabel("Id").focus();
  await tabTo(inspector.getByRole("button", { name: /^Log/ }));
  await page.keyboard.press("Enter");
  await search(inspector.getByLabel("Action"), "pipe");
  await search(inspector.getByLabel("Destination"), "workspace.write");
  await tabTo(inspector.getByRole("button", { name: /^Map Output/ }).first());
  await page.keyboard.press("ArrowDown");
  await expect(inspector.getByRole("button", { name: /^Map Errors/ })).toBeFocused();
  await page.keyboard.press("Enter");
  await search(inspector.getByRole("button", { name: "Insert a field into Path" }), "chat id");
  await expect(inspector.getByLabel("Path", { exact: true })).toBeFocused();
  await page.keyboard.type(".log");

  const { action } = (await save()).app.runtime.hooks[0];
  expect(action.map).toEqual({ path: "{{session.id}}.log", content: "{{tool.result.stderr}}" });
});

test("typing changes only its own value, and a bad one stays at its field", async ({ page }) => {
  const { inspector, selectHook, save } = await open(page, "forms-typing");
  const [priority, cooldown] = [inspector.getByLabel("Priority"), inspector.getByLabel("Cooldown")];
  await selectHook();
  await expect(cooldown).toHaveAttribute("placeholder", "0");
  await cooldown.fill("-5");
  await expect(inspector.getByRole("alert")).toContainText("must be at least 0");
  await priority.press("Home");
  await priority.pressSequentially("23");

  await page.getByRole("button", { name: "Close inspector" }).click();
  await selectHook();
  await expect(cooldown).toHaveValue("-5");
  await inspector.getByRole("button", { name: "Discard" }).click();
  expect((await save()).yaml).toBe(appFile("forms-typing").replace("10 # early", "2310 # early"));

  await priority.clear();
  expect((await save()).yaml).not.toMatch(/priority|cooldown/);
});

test("conditions nest, and only those that fit the event are offered", async ({ page }) => {
  const { inspector, selectHook, pick, save } = await open(page, "forms-nested");
  await selectHook();
  await pick(inspector.getByLabel("Condition"), /^Tool failed/);
  await pick(inspector.getByLabel("Condition"), /^Any of/);
  await inspector.getByRole("button", { name: "Add condition" }).click();
  await expect(page.getByRole("option", { name: /^Error is/ })).toBeHidden();
  await page.getByRole("option", { name: /^Result matches/ }).click();
  await inspector.getByLabel("Pattern").pressSequentially("(a|b)");
  await pick(inspector.getByRole("combobox", { name: "condition 2" }), /^Not/);

  expect((await save()).app.runtime.hooks[0].condition).toEqual({
    type: "any_of",
    conditions: [{ type: "tool_failed" }, { type: "not", condition: { type: "result_matches", pattern: "(a|b)" } }],
  });
});

test("agents, modules, permissions, middleware and rules are set without YAML", async ({ page }) => {
  test.slow();
  const { section, pick, save } = await open(page, "forms-app");
  await section("Agents");
  await page.getByRole("button", { name: "Add an agent" }).click();
  const agent = page.getByRole("group", { name: "Agent agent" });
  await pick(agent.getByLabel("Provider"), /^Ollama/);
  await agent.getByLabel("Model", { exact: true }).pressSequentially("small");
  await agent.getByLabel("System prompt").pressSequentially("Be brief.\nBe kind.");
  await agent.getByRole("switch", { name: "Only some" }).click();
  await agent.getByRole("checkbox", { name: "shell.bash" }).click();

  await section("Modules");
  await page.getByRole("switch", { name: "memory" }).click();
  const shell = page.getByRole("group", { name: "Module shell" });
  await shell.getByRole("button", { name: "Settings" }).click();
  await shell.getByLabel("Blocked commands 1").pressSequentially("git push");

  await section("Permissions");
  const read = page.getByRole("radiogroup", { name: "workspace.read" });
  await expect(read.getByRole("radio", { name: "Deny" })).toBeChecked();
  await read.getByRole("radio", { name: "Ask" }).click();

  await section("Middleware");
  await pick(page.getByRole("button", { name: "Add middleware" }), /^Mask secrets/);
  await pick(page.getByRole("button", { name: "Add middleware" }), /^Add to the prompt/);
  await page.getByLabel("Text", { exact: true }).fill("No jokes.");
  await page.getByRole("button", { name: "Move middleware 2 up" }).click();

  await section("Behaviour");
  await pick(page.getByLabel("Profile"), /^Coding/);
  await page.getByRole("switch", { name: "Plan first" }).click();
  await page.getByRole("button", { name: "Add rule" }).click();
  await pick(page.getByRole("button", { name: "Add to Condition" }), /^First call/);

  await section("Secrets");
  const redact = page.getByRole("switch", { name: "Redact secrets" });
  await expect(redact).not.toBeChecked();
  await redact.click();
  await page.getByLabel("Patterns 1").pressSequentially("acme_\\d+");

  const { app } = await save();
  expect(app.security.redact_secrets).toEqual({ enabled: true, patterns: ["acme_\\d+"], except: [] });
  expect(app.agents[1]).toMatchObject({
    brain: { provider: "ollama", model: "small" },
    system_prompt: "Be brief.\nBe kind.",
    modules: [{ module: "workspace" }],
  });
  expect(app.tools.modules).toMatchObject({ memory: {}, shell: { config: { blocked_commands: ["git push"] } } });
  expect(app.tools.capabilities.approve).toEqual([{ module: "workspace", actions: ["read"] }]);
  expect(app.runtime.middleware.map(({ name }) => name)).toEqual(["prompt_inject", "mask_secrets"]);
  expect(app.security.behavior).toMatchObject({
    profile: "coding",
    rules: { plan_before_execute: false },
    rule_definitions: [{ id: "my_rule", condition: { first_tool_this_turn: true } }],
  });
});

test("a key that is typed into a form is stored as a credential, and never reaches the file", async ({ page }) => {
  const { section, save } = await open(page, "forms-key");
  await section("About");
  await page.getByRole("button", { name: "Add to Variables" }).click();
  await page.keyboard.type("api_key");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "api_key", exact: true }).pressSequentially("open-sesame");

  const { yaml, app } = await save();
  expect(yaml).not.toContain("sesame");
  const { credentials } = await (await server.api("GET", "/api/v1/credentials")).json();
  const { name } = credentials.find(({ appId }) => appId === "forms-key");
  expect(app.dev.variables.api_key).toBe(`{{secret.${name}}}`);
});
