import { expect, test } from "@playwright/test";
import { server, signIn } from "../test/browser";
import { button, node, saved } from "../test/editor-page";

const appFile = `app: { app_id: packed, name: Packed }
agents: [{ id: main, brain: { provider: demo } }]
tools: { modules: { shell: {} } }
runtime:
  hooks:
    - id: no-date
      on: tool_start
      condition: { type: command_matches, match: date }
      action: { type: gate, reason: Ask the user for the date. }
    - { id: note, action: { type: log, message: Done } }
dev:
  tests:
    - { name: date, tool: shell.bash, params: { command: date }, expect: { refused_by: no-date } }
`;

const api = async (method: string, route: string, body?: unknown) =>
  (await server.api(method, `/api/v1${route}`, body)).json();

test("hooks move into a pack, which the app can switch, and whose save is backtested across its apps", async ({
  page,
}) => {
  await api("PUT", "/apps/packed", appFile);
  await signIn(page);
  await page.goto("/apps/packed");
  await node(page, "Hook no-date").click();
  await page.keyboard.press("p");
  await page.getByRole("dialog").getByLabel("Name").fill("Desk rules");
  await page.getByRole("checkbox", { name: /^note/ }).check();
  await button(page, "Move 2 hooks").click();
  await expect(node(page, "Pack desk-rules")).toContainText("2 hooks");
  await expect(page.getByText("1 passing")).toBeVisible();

  await page.getByRole("switch", { name: "desk-rules/no-date" }).click();
  await expect(page.getByText("1 failing")).toBeVisible();
  await page.getByRole("switch", { name: "desk-rules/no-date" }).click();
  await page.getByRole("switch", { name: "desk-rules/note" }).click();
  await button(page, "Save").click();
  await saved(page);
  const chat = await api("POST", "/apps/packed/sessions", {});
  await api("POST", `/sessions/${chat.id}/messages`, { text: "Run Bash: date", wait: true });

  // The app leaves `note` out by name, so a pack without it would make the app invalid.
  await page.getByRole("link", { name: "note", exact: true }).click();
  await node(page, "Hook note").click();
  await page.keyboard.press("Delete");
  await button(page, "Save").click();
  const review = page.getByRole("dialog", { name: "Save desk-rules?" });
  await expect(review).toContainText("it would break packed");
  await expect(review.getByRole("button", { name: /^Save/ })).toBeDisabled();
  await button(page, "Cancel").click();
  await page.keyboard.press("ControlOrMeta+z");

  await node(page, "Hook no-date").click();
  await page.keyboard.press("o");
  await button(page, "Save").click();
  await expect(review).toContainText("1 of 1 call would go differently: 1 no longer blocked.");
  await button(page, "Save and update 1 app").click();
  await saved(page);

  await page.goto("/apps/packed?hook=desk-rules/no-date");
  await expect(page.getByRole("listitem").filter({ hasText: "Off in the pack" })).toContainText("1 fired");
  await button(page, "History").click();
  await expect(page.getByRole("dialog")).toContainText("the pack desk-rules at version 2");
});
