import { expect, type Page, test } from "@playwright/test";
import { parse } from "yaml";
import { server, signIn } from "../test/browser";
import { button, drag, node, option, saved } from "../test/editor-page";

const step = (page: Page, id: string) => page.getByRole("listitem", { name: `Step ${id}`, exact: true });

// The demo model runs a line that starts with `run:`, and answers with what it printed.
const start = `inputs:
  hosts: array
steps:
  - id: agent
    toolName: create_agent
    args: { name: Inspector, appId: inspector }
  - id: list
    toolName: send_instructions_to_agent
    args:
      agentId: Inspector
      instructions: "run: echo '{\\"hosts\\": {{inputs.hosts}} }'"
      outputSchema:
        type: object
        properties:
          hosts: { type: array, items: { type: object, properties: { name: { type: string }, up: { type: boolean } } } }
  # One question for each host.
  - id: ask
    toolName: send_instructions_to_agent
    args: { agentId: Inspector, instructions: Check }
  - id: finding
    template: "Down: "
  - id: tell
    toolName: notify_user
    args: { title: Hosts are down, message: Some are }
  - id: thank
    toolName: send_instructions_to_agent
    args: { agentId: Inspecter, instructions: Thanks }
`;

test("a webhook's items are each put to an agent, and what is wrong is sent once, after approval", async ({ page }) => {
  test.slow();
  const app = {
    app: { app_id: "inspector", name: "Inspector" },
    agents: [{ id: "main", brain: { provider: "demo" } }],
    tools: { modules: { shell: {} } },
  };
  await server.api("PUT", "/api/v1/apps/inspector", JSON.stringify(app));
  const { id } = await (await server.api("PUT", "/api/v1/pipelines/hosts", start)).json();
  await signIn(page);
  await page.setViewportSize({ width: 1440, height: 1400 });
  await page.goto(`/pipelines/${id}`);
  await page.locator(".view-line").first().waitFor();
  const form = page.getByRole("region", { name: "Inspector" });
  const press = (key: string) => page.getByRole("application", { name: "Pipeline canvas" }).press(key);

  await node(page, "Tool ask").click();
  await press("g");
  await option(page, /^Loop/).click();
  await option(page, /steps\.list\.data\.hosts/).click();
  await node(page, "Tool ask").click();
  await form
    .getByRole("textbox", { name: "Instructions" })
    .fill(`run: {{item.up}} && echo '{"down": false}' || echo '{"down": true}'`);
  await button(page, "Add a field").click();
  await page.keyboard.type("down");
  await page.keyboard.press("Enter");
  await form.getByRole("combobox", { name: "Type of down" }).click();
  await option(page, /^True or false/).click();

  await drag(page, node(page, "Template finding"), node(page, "Tool ask"), 50);
  await form.getByRole("button", { name: "(item.name)" }).click();
  await press("c");
  await option(page, /steps\.ask\.data\.down/).click();
  await expect(node(page, "Condition if steps.ask.data.down")).toBeVisible();

  await node(page, "Tool tell").click();
  await form.getByRole("textbox", { name: "Message" }).fill("{{steps.each.text}}");
  await form.getByRole("textbox", { name: "Only if" }).fill("steps.each.text");
  await press("ArrowUp");
  await press("ArrowLeft");
  await form.getByLabel("Step id").fill("check");
  await form.getByLabel("Step id").press("Enter");
  await press("a");
  await option(page, /^Approval/).click();

  await button(page, "Webhook").click();
  await form.getByRole("combobox", { name: "Takes requests" }).click();
  await option(page, /^With an API key/).click();
  await form.getByRole("textbox", { name: "API key" }).fill("k3y-of-the-monitor");
  await button(page, "Save").click();
  await saved(page);
  await expect(page.getByText(/^Stored as the credential/)).toBeVisible();
  const { text } = await (await server.api("GET", `/api/v1/pipelines/${id}`)).json();
  expect(text).toContain("      # One question for each host.\n      - id: ask\n");
  expect(text).not.toContain("k3y");
  expect(parse(text).steps[4]).toMatchObject({ if: "steps.check.text", args: { message: "{{steps.check.text}}" } });

  const hosts = [
    { name: "alder", up: true },
    { name: "birch", up: false },
  ];
  const address = await form.getByText(/^http\S+\/inbound$/).innerText();
  const headers = { "X-API-Key": "k3y-of-the-monitor", "Content-Type": "application/json" };
  const { runId } = await (await fetch(address, { method: "POST", headers, body: JSON.stringify({ hosts }) })).json();
  await page.goto(`/runs/${runId}`);
  await expect(node(page, "Loop check")).toContainText("2 of 2");
  await expect(node(page, "Template finding")).toContainText("1 skipped");
  await step(page, "approve").getByRole("button", { name: "Approve", exact: true }).click();
  await expect(step(page, "thank").getByRole("alert")).toContainText("Inspecter");

  await page.goto(`/pipelines/${id}`);
  await page.locator(".view-line").first().waitFor();
  await node(page, "Template finding").click();
  await button(page, "Try this step").click();
  await expect(page.getByRole("region", { name: "Step tried alone" })).toContainText("Down: alder");
  await press("End");
  await form.getByRole("textbox", { name: "Agent" }).fill("{{steps.agent.id}}");
  await button(page, "Save").click();
  await button(page, "Continue with version 3").click();
  const status = page.getByRole("region", { name: "Last run" }).getByRole("status").first();
  await expect(status).toHaveText("Succeeded");
  await expect(step(page, "tell")).toContainText("Reused");
  const { notifications } = await (await server.api("GET", "/api/v1/inbox")).json();
  expect(notifications.filter(({ title }: { title: string }) => title === "Hosts are down")).toMatchObject([
    { message: "Down: birch" },
  ]);

  await button(page, "Run now").click();
  await button(page, "Run").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText("This input is required.");
  await page
    .getByRole("dialog")
    .getByRole("textbox", { name: "hosts" })
    .fill(JSON.stringify(hosts.slice(0, 1)));
  await button(page, "Run").click();
  await node(page, "Approval approve").click();
  await button(page, "Approve").click();
  await expect(step(page, "tell")).toContainText("Skipped");
  await page.goto("/inbox");
  await button(page, "Mark all read").click();
});
