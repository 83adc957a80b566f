import { expect, test } from "@playwright/test";
import { server, signIn } from "../test/browser";

const appFile = `app: {app_id: ruled, name: Ruled}
agents: [{id: main, brain: {provider: demo}}]
tools: {modules: {workspace: {}}}
runtime:
  hooks:
${Array.from({ length: 12 }, (_, n) => `    - {id: note-${n}, on: tool_start, action: {type: log, message: hi}}`).join("\n")}
`;

const json = async (method: string, route: string, body?: object) =>
  (await server.api(method, `/api/v1${route}`, body)).json();

test("a rule from a call opens as a draft, outlasts a reload, and is saved in watch mode", async ({ page }) => {
  await server.api("PUT", "/api/v1/apps/ruled", appFile);
  const { id } = await json("POST", "/apps/ruled/sessions", {});
  await json("POST", `/sessions/${id}/messages`, { text: "Write db/1.sql: select 1", wait: true });
  await signIn(page);

  await page.goto(`/sessions/${id}`);
  await page.getByRole("button", { name: /workspace\.write/ }).click();
  await expect(page.getByRole("button", { name: /^(Ask first|Always allow)$/ })).toHaveText(["Ask first"]);
  await page.getByRole("button", { name: "Block this" }).click();
  await page.getByRole("radio", { name: "any write under ./db 1 call" }).check();
  await page.getByRole("button", { name: "Open the draft" }).click();
  await expect(page.getByRole("region", { name: "Changes" })).toContainText("block-write-db");

  await page.reload();
  await expect(page.getByRole("region", { name: "Backtest" })).toContainText("block-write-db");
  await expect(page.getByRole("application").getByText("block-write-db")).toBeInViewport();
  await expect(page.getByRole("button", { name: "Save", exact: true })).toHaveCount(1);
  expect(await json("GET", "/apps/ruled")).toMatchObject({ version: 1 });
  await page.getByRole("button", { name: "Save in watch mode" }).click();
  await expect(page.getByRole("region", { name: "Draft", exact: true })).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Tests 1 passing" })).toBeVisible();
  expect(await json("GET", "/apps/ruled")).toMatchObject({ version: 2, yaml: expect.stringContaining("mode: watch") });
});
