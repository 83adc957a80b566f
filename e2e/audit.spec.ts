import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { server, signIn } from "../test/browser";

const appFile = `app: {app_id: audited, name: Audited}
agents: [{id: main, brain: {provider: demo}}]
tools: {modules: {shell: {}}}
runtime:
  hooks:
    - id: no-delete
      on: tool_start
      condition: {type: command_matches, match: rm}
      action: {type: gate, reason: Keep the files.}
    - id: scrub
      on: tool_end
      action: {type: transform_result, redact: ['key-[0-9]+']}
    - id: publish
      on: tool_end
      action: {type: shell, command: test -e seen || ! touch seen}
`;

const post = async (route: string, body: object) => (await server.api("POST", `/api/v1${route}`, body)).json();

test("an operator follows the log, opens a call, exports, verifies, and retries a failed action", async ({ page }) => {
  await server.api("PUT", "/api/v1/apps/audited", appFile);
  const { id } = await post("/apps/audited/sessions", {});
  const run = (command: string) => post(`/sessions/${id}/messages`, { text: `Run Bash: ${command}`, wait: true });
  await run("echo '<b>bold</b>' key-$((4200 + 42))");
  await signIn(page);

  await page.goto("/audit?app=audited&kind=call&live=1");
  const rows = page.getByRole("list", { name: "Entries" }).getByRole("button");
  await expect(rows).toHaveCount(1);
  await run("rm notes");
  await expect(rows).toContainText(["Keep the files.", "<b>bold</b>"]);
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);

  await page.getByRole("searchbox", { name: "Search the log" }).fill("bold");
  await expect(page).toHaveURL(/search=bold/);
  await expect(rows).toHaveCount(1);
  await rows.click();
  const sheet = page.getByRole("dialog");
  await expect(sheet.getByRole("list", { name: "Waterfall" }).getByRole("listitem")).toContainText([
    "Capability gates",
    /no-delete.*rm/,
    "shell.bash",
    "redacted 1 match",
    "publish",
  ]);
  await expect(sheet).toContainText("stdout");
  await expect(page.locator("body")).not.toContainText("key-4242");
  await expect(sheet.getByRole("link", { name: "scrub" })).toHaveAttribute("href", "/apps/audited?hook=scrub");
  await page.keyboard.press("Escape");
  await expect(rows).toBeFocused();

  await page.getByRole("button", { name: "Export" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: /^JSON Lines/ }).click();
  const line = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(line).toMatchObject({ streamId: id, tool: "shell.bash", appVersion: 1, user: "owner@localhost" });

  await page.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText(/events are as they were written/)).toBeVisible();

  await page.goto("/audit/failed?app=audited");
  const failed = page.getByRole("list", { name: "Failed actions" });
  await expect(failed).toContainText("touch seen");
  await failed.getByRole("button", { name: "Retry" }).click();
  await expect(failed).toContainText("Retry succeeded");
});

test("the Overview leads a new admin from the example to a backtest, until it is dismissed", async ({
  page: owners,
  browser,
}) => {
  const email = "guided@example.com";
  await owners.goto(await server.loginLink());
  await owners.goto("/settings/team");
  await owners.getByLabel("Email to invite").fill(email);
  await owners.getByRole("combobox", { name: "Invite as" }).click();
  await owners.getByRole("option", { name: /^Admin/ }).click();
  await owners.getByRole("button", { name: "Invite", exact: true }).click();
  const page = await (await browser.newContext()).newPage();
  await page.goto(await owners.getByText(/\/join\//).innerText());
  await page.getByLabel("New password").fill("the first password");
  await page.getByRole("button", { name: "Join" }).click();

  const steps = page.getByRole("list", { name: "First steps" });
  const overview = page.getByRole("link", { name: "Overview" });
  await steps.getByRole("button", { name: "Start a chat" }).click();
  await page.getByRole("button", { name: /hello pipe demo/ }).click();
  await expect(page.getByRole("button", { name: /log-every-command/ })).toBeVisible();
  await overview.click();
  await expect(steps.getByRole("img", { name: "Done" })).toHaveCount(1);

  await steps.getByRole("link", { name: "Open the hook" }).click();
  await expect(page.getByText("Next: Change it")).toBeVisible();
  const node = page.getByRole("group", { name: "Hook log-every-command" });
  await expect(node).toContainText(/\d+ fired/);
  const inspector = page.getByRole("region", { name: "Inspector" });
  await inspector.getByRole("button", { name: /^Pipe/ }).click();
  await inspector.getByLabel("Path", { exact: true }).fill("commands.txt");
  await expect(page.getByText("Next: Backtest the change")).toBeVisible();
  await page.getByRole("button", { name: "Backtest" }).click();
  await expect(page.getByRole("region", { name: "Backtest" }).getByRole("status")).toContainText("handled differently");
  await expect(node).toContainText("handled differently");
  await expect(page.getByText("Next: Add a real model")).toBeVisible();

  await overview.click();
  await expect(steps.getByRole("img", { name: "Done" })).toHaveCount(4);
  await expect(steps.getByRole("link", { name: "Choose a model" })).toHaveAttribute("href", "/settings/model");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(steps).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole("table").filter({ hasText: "Fires" })).toBeVisible();
  await expect(page.getByRole("table", { name: "Tokens by model" })).toContainText("demo/scripted");
  await expect(steps).toHaveCount(0);

  await page.context().close();
  await owners.getByRole("button", { name: `Remove ${email}` }).click();
  await owners.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(owners.getByText(email)).toHaveCount(0);
});
