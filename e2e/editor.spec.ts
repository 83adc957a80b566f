import { expect, type Page, test } from "@playwright/test";
import { server, signIn } from "../test/browser";

const appFile = (id: string) =>
  [
    `\uFEFFapp: {app_id: ${id}, name: Desk}\r`,
    "agents: [{id: main, brain: {provider: demo}}]",
    "tools: {modules: {shell: {}}}\r",
    "runtime:",
    "  hooks:\r",
    "    - on: tool_start",
    "      condition: {type: command_matches, match: rm -rf}",
    "      action: {type: gate, reason: Not here.}\r",
    "      id: guard",
  ].join("\n");

const stored = async (id: string) => (await (await server.api("GET", `/api/v1/apps/${id}`)).json()).yaml;
const node = (page: Page, id: string) =>
  page.locator(".react-flow__node").filter({ has: page.getByText(id, { exact: true }) });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function open(page: Page, id: string) {
  await server.api("PUT", `/api/v1/apps/${id}`, appFile(id));
  await signIn(page);
  await page.goto(`/apps/${id}`);
  await page.locator(".view-line").first().waitFor();
}

/** The file ends with the hook's id. */
async function typeAtEnd(page: Page, text: string) {
  await page.locator(".view-line").first().click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

async function save(page: Page) {
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
}

test("typing reaches the canvas, and saves with every other byte as it was", async ({ page }) => {
  await open(page, "typed");
  await typeAtEnd(page, "ed");
  await expect(node(page, "guarded")).toBeVisible();
  await save(page);
  expect(await stored("typed")).toBe(`${appFile("typed")}ed`);

  await page.keyboard.type(": broken");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("Line 9");
  await expect(node(page, "guarded")).toBeVisible();
});

test("one history undoes the canvas and the text, also with the text hidden", async ({ page }) => {
  await open(page, "undone");
  await typeAtEnd(page, "2");
  await node(page, "guard2").click();
  await page.keyboard.press("Delete");
  await expect(node(page, "guard2")).toBeHidden();

  await page.locator(".view-line").first().click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(node(page, "guard2")).toBeVisible();
  await button(page, "Canvas only").click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(node(page, "guard")).toBeVisible();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
});

test("the inspector follows the cursor from a hook to its action", async ({ page }) => {
  await open(page, "followed");
  await node(page, "guard").click();
  const inspector = page.getByRole("region", { name: "Inspector" });
  await expect(inspector.getByLabel("Priority")).toBeVisible();
  await page.locator(".view-line").getByText("reason").click();
  await expect(inspector.getByLabel("Reason", { exact: true })).toHaveValue("Not here.");
});

test("a draft survives a reload, and merges with what someone else saved meanwhile", async ({ page }) => {
  await open(page, "shared");
  await typeAtEnd(page, "2");
  const theirs = appFile("shared").replace("Desk", "Their desk");
  await server.api("PUT", "/api/v1/apps/shared", theirs);
  await page.reload();
  await expect(node(page, "guard2")).toBeVisible();

  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toContainText(/Their desk.*guard2/s);
  expect(await stored("shared")).toBe(theirs);
  await button(page, "Merge both").click();
  await save(page);
  expect(await stored("shared")).toBe(`${theirs}2`);

  await button(page, "History").click();
  await page.getByRole("button", { name: /^Version 1/ }).click();
  await button(page, "Restore version 1").click();
  await save(page);
  expect(await stored("shared")).toBe(appFile("shared"));
});

test("a dry run that is kept as a test follows its gate to a new id, and is not run on invalid text", async ({
  page,
}) => {
  await open(page, "tested");
  await button(page, "Dry run").click();
  await page.getByLabel("Arguments").fill("command: rm -fr build");
  await expect(page.getByRole("list", { name: "Path" })).toContainText("Refused by guard");
  await expect(page.getByRole("list", { name: "Path" })).toContainText("matches rm -rf");
  await button(page, "Keep as a test").click();
  await page.getByRole("button", { name: "Tests 1 passing" }).click();

  await page.locator(".view-line", { hasText: /id:\sguard/ }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("2");
  await expect(page.getByRole("region", { name: "Tests" })).toContainText("There is no hook guard");

  await page.keyboard.type(": x");
  await expect(page.getByRole("button", { name: "Tests Not run" })).toBeVisible();
  for (const _ of ": x") await page.keyboard.press("Backspace");
  await button(page, "Update the tests").click();
  await expect(page.getByRole("button", { name: "Tests 1 passing" })).toBeVisible();
});

test("the chat beside the canvas lights the hook that fires, and a dry run starts from its last call", async ({
  page,
}) => {
  await open(page, "tried");
  await button(page, "Chat").click();
  await page.getByLabel("Message").fill("Run Bash: rm -rf drafts");
  await button(page, "Send").click();
  await expect(node(page, "guard")).toContainText("blocked it");

  await page.getByLabel("Message").fill("Run Bash: echo recorded");
  await button(page, "Send").click();
  await expect
    .poll(async () => (await server.api("GET", "/api/v1/apps/tried/recorded-calls")).text())
    .toContain("echo recorded");
  await page.reload({ waitUntil: "commit" });
  // The editor asks for the calls only once it has loaded, which may be after the network has first gone quiet.
  await (await page.waitForResponse(/recorded-calls/)).finished();
  await node(page, "guard").waitFor();
  await page.waitForLoadState("networkidle");
  await button(page, "Dry run").click();
  await expect(page.getByLabel("Arguments")).toHaveValue(/echo recorded/);
});
