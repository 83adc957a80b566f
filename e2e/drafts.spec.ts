import { expect, type Page, test } from "@playwright/test";
import { server, signIn } from "../test/browser";
import { button, node, option, saved } from "../test/editor-page";

const appFile = (id: string) => `app: {app_id: ${id}, name: Desk}
agents: [{id: main, brain: {provider: demo}}]
dev: {variables: {team: ops}}
tools: {modules: {shell: {}}}
runtime:
  hooks:
    - id: guard
      on: tool_start
      condition: {type: param_matches, param: command, pattern: rm}
      action: {type: gate}
# `;

const put = (id: string, text = appFile(id)) => server.api("PUT", `/api/v1/apps/${id}`, text);
const stored = async (id: string) => (await server.api("GET", `/api/v1/apps/${id}`)).json();
const text = (page: Page) => page.locator(".view-lines");
const inspector = (page: Page) => page.getByRole("region", { name: "Inspector" });
const pressSave = (page: Page) => page.keyboard.press("ControlOrMeta+s");

async function open(page: Page, path: string) {
  await page.goto(path);
  await page.locator(".view-line").first().waitFor();
  return page;
}

/** The file ends with a comment. */
async function typeAtEnd(page: Page, typed: string) {
  await page.locator(".view-line").first().click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(typed);
}

test.beforeEach(({ page }) => signIn(page));

test("each tab keeps its own draft, also once both are closed", async ({ context }) => {
  test.slow();
  await put("tabs");
  const newTab = async () => open(await context.newPage(), "/apps/tabs");
  const [a, b] = [await newTab(), await newTab()];
  await typeAtEnd(a, "alpha");
  await typeAtEnd(b, "saved");
  await pressSave(b);
  await saved(b);
  await typeAtEnd(b, "beta");

  await a.getByRole("link", { name: "Channels" }).click();
  await a.waitForURL(/channels/);
  await a.getByRole("link", { name: "Editor" }).click();
  await expect(text(a)).toContainText("alpha");
  await expect(a.getByText("A newer version, 2, was saved elsewhere")).toBeVisible();

  await Promise.all([a.close(), b.close()]);
  const next = await newTab();
  await expect(text(next)).toContainText(/alpha|beta/);
  const other = (await text(next).textContent())?.includes("alpha") ? "beta" : "alpha";
  await button(next, "Open them here").click();
  await expect(text(next)).toContainText(other);
});

test("with storage blocked, the editor works and says that it can keep no draft", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await put("blocked");
  await typeAtEnd(await open(page, "/apps/blocked"), "typed");
  await expect(page.getByText("storage is blocked or full")).toBeVisible();
  await button(page, "Chat").click();
  await expect(page.getByLabel("Message")).toBeVisible();
  await pressSave(page);
  await saved(page);
  await expect(page.getByText("storage is blocked or full")).toBeHidden();
});

test("saving twice makes one version, and undo keeps what a newer version changed", async ({ page }) => {
  await put("newer");
  await typeAtEnd(await open(page, "/apps/newer"), "mine");
  await page.reload();
  await expect(button(page, "Discard")).toBeVisible();
  await Promise.all([pressSave(page), pressSave(page)]);
  await saved(page);
  await expect(button(page, "Discard")).toBeHidden();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await stored("newer")).toMatchObject({ version: 2 });

  const theirs = appFile("newer").replace("Desk", "Theirs");
  await put("newer", `${theirs}mine`);
  await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByText("A newer version, 3, was saved")).toBeVisible();
  await button(page, "Undo").click();
  await pressSave(page);
  await saved(page);
  expect(await stored("newer")).toMatchObject({ version: 4, yaml: theirs });

  await page.setViewportSize({ width: 390, height: 760 });
  await button(page, "History").click();
  await page.getByLabel("Compare version 4 with").click();
  await option(page, /^Version 1/).click();
  await expect(page.getByRole("figure")).toContainText(/from version 1 to version 4.*Desk.*Theirs/s);
  expect((await page.getByRole("figure").boundingBox())?.width).toBeGreaterThan(300);
});

test("a half-typed value is never saved, and a key that is being renamed is", async ({ page }) => {
  await put("half");
  await node(await open(page, "/apps/half"), "Hook guard")
    .getByText("guard", { exact: true })
    .click();
  const pattern = inspector(page).getByLabel("Pattern");
  await pattern.selectText();
  await pattern.pressSequentially("git (?!status)");
  await pressSave(page);
  await expect(page.getByText("Not saved: “git (?!status)” isn't in the file")).toBeVisible();
  await expect(page.getByText("Unsaved", { exact: true })).toBeVisible();
  expect(await stored("half")).toMatchObject({ version: 1 });

  await page.reload();
  await expect(button(page, "Discard")).toBeVisible();
  await pressSave(page);
  await expect(pattern).toHaveValue("git (?!status)");
  await button(page, "Discard it").click();
  await expect(pattern).toHaveValue("rm");
  await saved(page);

  await button(page, "Agents and tools").click();
  await page.getByRole("tab", { name: "About" }).click();
  await page.getByLabel("Name of team").fill("");
  await pressSave(page);
  await expect(page.getByText("Not saved: a field's text isn't in the file")).toBeVisible();
  await page.getByLabel("Name of team").fill("squad");
  await pressSave(page);
  await saved(page);
  expect((await stored("half")).yaml).toBe(appFile("half").replace("team", "squad"));
});

test("a deleted app's draft is only offered to a new app with its id", async ({ page }) => {
  await put("reborn");
  await typeAtEnd(await open(page, "/apps/reborn"), "stale");
  await server.api("DELETE", "/api/v1/apps/reborn");
  await put("reborn", `${appFile("reborn")}fresh`);
  await page.reload();
  await expect(page.getByText("from a deleted app that had the same id")).toBeVisible();
  await expect(text(page)).toContainText("fresh");
  await saved(page);
});

test("New app keeps its text, and a name alone leads to a hook that fires in a chat", async ({ page }) => {
  await page.goto("/apps/new", { waitUntil: "networkidle" });
  await button(page, "Edit first: Guarded shell").click();
  await expect(page.getByLabel("App YAML")).toBeInViewport({ ratio: 0.9 });
  await page.getByLabel("App name").fill("From nothing");
  await page.reload();
  await button(page, "Show").click();
  await expect(page.getByLabel("App YAML")).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByLabel("App YAML")).toHaveValue(/app_id: guarded-shell/);

  await page.getByLabel("App name").press("Enter");
  await button(page, "Add hook").click();
  for (const choice of [/^After a tool/, /^shell\.bash/, /^workspace\.write/]) await option(page, choice).click();
  await page
    .getByRole("application")
    .getByRole("group", { name: /^Action/ })
    .click();
  const content = inspector(page).getByLabel("Content", { exact: true });
  await content.fill("Ran ");
  await inspector(page)
    .getByRole("button", { name: /^Map Tool name/ })
    .click();
  await page.keyboard.type(" just now");
  await expect(content).toHaveValue("Ran {{tool.name}} just now");
  await pressSave(page);
  await saved(page);

  await button(page, "Chat").click();
  await page.getByLabel("Message").fill("Run Bash: echo hello");
  await button(page, "Send").click();
  await expect(page.getByRole("application").getByRole("group", { name: /^Hook/ })).toContainText("Fired");
});

test("a new pipeline keeps its name and every key, and can be renamed and saved again", async ({ page }) => {
  const json = '{"recurence": {"cron": "0 8 * * *"}, "steps": [{"id": "note", "template": "Hi"}]}';
  await open(page, "/pipelines/new");
  await page.getByLabel("Pipeline name").fill("first-name");
  await page.reload();
  await expect(page.getByLabel("Pipeline name")).toHaveValue("first-name");

  const load = (text: string) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await load(json);
  await expect(text(page)).toContainText('"recurence"');
  await button(page, "YAML").click();
  await expect(text(page)).toContainText(/recurence:.*cron:/);
  await load("steps: [{id: note, template: Hi}]\n# ");
  await expect(text(page)).not.toContainText("recurence");
  await pressSave(page);

  await button(page, "Actions for the pipeline first-name").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("second-name");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "second-name" })).toBeVisible();
  await typeAtEnd(page, "later");
  await pressSave(page);
  await saved(page);
  expect(await (await server.api("GET", "/api/v1/pipelines/second-name")).json()).toMatchObject({ version: 2 });
});
