import { expect, type Page, test } from "@playwright/test";
import { parse } from "yaml";
import { server, signIn } from "../test/browser";
import { button, drag, node, option, saved, tabTo } from "../test/editor-page";
import { startProviderServer } from "../test/provider-server";

const inspector = (page: Page) => page.getByRole("region", { name: "Inspector" });
const step = (page: Page, id: string) => page.getByRole("listitem", { name: `Step ${id}` });
const stored = async (name: string) => (await server.api("GET", `/api/v1/pipelines/${name}`)).json();

async function openEditor(page: Page, path: string) {
  await page.goto(path);
  await page.locator(".view-line").first().waitFor();
}

test.use({ timezoneId: "Asia/Tokyo" });
test.beforeEach(({ page }) => signIn(page));

test("a pipeline drawn by mouse fails, and continues from that step once its provider is set up", async ({ page }) => {
  await openEditor(page, "/pipelines/new");
  await page.getByLabel("Pipeline name").fill("poster");
  await button(page, "Add step").click();
  await option(page, /^Template/).click();
  await inspector(page).getByRole("textbox", { name: "Template" }).fill("A <b>kingfisher</b>");
  await button(page, "Add step").click();
  await option(page, /^Generate image/).click();
  await expect(node(page, "Tool draw")).toContainText("needs the parameter prompt");
  await drag(page, node(page, "Template compose").getByTitle("Use its output"), node(page, "Tool draw"));
  await expect(node(page, "Tool draw")).toContainText("compose.text");
  await button(page, "Add step").click();
  await option(page, /^Send image/).click();
  await page.getByRole("button", { name: "steps.draw.image.id" }).click();
  await expect(page.locator(".data-edge")).toHaveCount(2);

  await button(page, "Save").click();
  await page.getByRole("heading", { name: "poster" }).waitFor();
  await button(page, "Run now").click();
  await expect(node(page, "Tool draw")).toContainText("not set up");
  await page.getByRole("link", { name: "Open the run" }).click();
  await page.getByRole("application", { name: "Run graph" }).waitFor();
  await expect(step(page, "draw")).toContainText("A <b>kingfisher</b>");
  await expect(step(page, "send_image")).toContainText("Skipped");

  const [api, settings] = await Promise.all([startProviderServer(), page.context().newPage()]);
  await settings.goto("/settings/providers");
  const images = settings.getByRole("form", { name: "the images API" });
  await images.getByLabel("Model").fill("painter");
  await images.getByLabel("Base URL").fill(api.url);
  await images.getByRole("button", { name: "Save" }).click();
  await images.getByRole("button", { name: "Remove" }).click();

  await button(page, "Run again from draw").click();
  await expect(step(page, "compose")).toContainText("Reused");
  await expect(page.getByRole("status").filter({ hasText: "Succeeded" })).toBeVisible();
  await node(page, "Tool draw").click();
  await expect(step(page, "draw").getByRole("img", { name: /\.png$/ })).toHaveJSProperty("naturalWidth", 1);

  await settings.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(images.getByRole("button", { name: "Remove" })).toHaveCount(0);
  api.close();
});

test("the keyboard alone adds a step that reads another, and a version can be restored", async ({ page }) => {
  const first = "steps:\n  - id: note # Mine.\n    template: Water the plants\n";
  const { id } = await (await server.api("PUT", "/api/v1/pipelines/by-keys", first)).json();
  await openEditor(page, `/pipelines/${id}`);
  const canvas = page.getByRole("application", { name: "Pipeline canvas" });
  await tabTo(page, canvas);
  for (const key of ["ArrowDown", "ArrowDown", "u"]) await page.keyboard.press(key);
  await expect(page.getByRole("combobox", { name: "Which step should use it?" })).toBeFocused();
  await page.keyboard.type("notify");
  await page.keyboard.press("Enter");
  await expect(canvas).toBeFocused();
  await page.keyboard.press("i");
  await expect(inspector(page).getByRole("combobox", { name: "Tool" })).toBeFocused();
  await tabTo(page, inspector(page).getByRole("textbox", { name: "Title" }));
  await page.keyboard.type("Chores");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Alt+ArrowUp");
  await expect(page.getByText("notify reads the output of note")).toBeVisible();

  await tabTo(page, button(page, "JSON"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ControlOrMeta+s");
  await saved(page);
  expect(JSON.parse((await stored(id)).text).steps).toEqual([
    { id: "note", template: "Water the plants" },
    { id: "notify", toolName: "notify_user", args: { message: "{{steps.note.text}}", title: "Chores" } },
  ]);

  await button(page, "History").click();
  await page.getByRole("button", { name: /^Version 1/ }).click();
  await button(page, "Restore version 1").click();
  await expect(node(page, "Tool notify")).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+s");
  await saved(page);
  expect(await stored(id)).toMatchObject({ version: 3, text: first });
});

test("a schedule is previewed, paused, resumed and deleted for good", async ({ page }) => {
  const steps = [{ id: "note", template: "Rent is due" }];
  const { id } = await (await server.api("PUT", "/api/v1/pipelines/rent", { steps })).json();
  await openEditor(page, `/pipelines/${id}`);
  await button(page, "Schedule").click();
  await inspector(page).getByRole("combobox", { name: "Runs" }).click();
  await option(page, /^By the calendar/).click();
  await button(page, "Monthly").click();
  const times = page.getByRole("region", { name: "Next runs" }).getByRole("listitem");
  await expect(times).toHaveText(Array(5).fill(/^\w+ 1 \w+( \d+)?, 08:00/));
  await inspector(page).getByLabel("Max runs").fill("3");
  await expect(times).toHaveCount(3);
  const firstRun = await times.first().locator("time").getAttribute("datetime");
  await button(page, "Save").click();
  await saved(page);

  await page.goto("/pipelines");
  const row = page.getByRole("row", { name: /^rent/ });
  await expect(row.getByRole("cell")).toContainText(["Asia/Tokyo", /^\s*in /, "3", "You"]);
  await button(page, "Pause rent").click();
  await expect(row).toContainText("Paused");
  await button(page, "Resume rent").click();
  await expect(row.locator("time")).toHaveAttribute("datetime", String(firstRun));

  await button(page, "Actions for the schedule rent").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete schedule").click();
  await expect(page.getByText("Deleted the schedule rent")).toBeVisible();
  const { text, schedule } = await stored(id);
  expect([parse(text), schedule]).toEqual([{ steps }, null]);
});

test("an agent's schedule is edited, and its run is followed and cancelled", async ({ page }) => {
  const app = {
    app: { app_id: "night-shift", name: "Night shift" },
    agents: [{ id: "main", brain: { provider: "demo" } }],
    tools: { modules: { shell: {}, pipelines: {} } },
  };
  const steps = [
    { id: "build", toolName: "shell.bash", args: { command: "true" } },
    { id: "tell", template: "Built" },
  ];
  const text = `call pipelines.schedule_tool_pipeline ${JSON.stringify({ name: "nightly", delaySeconds: 86_400, steps })}`;
  await server.api("PUT", "/api/v1/apps/night-shift", JSON.stringify(app));
  const chat = await (await server.api("POST", "/api/v1/apps/night-shift/sessions", {})).json();
  await server.api("POST", `/api/v1/sessions/${chat.id}/messages`, { text, wait: true });

  await page.goto(`/sessions/${chat.id}`);
  await page.getByRole("link", { name: "Open the schedule" }).click();
  await expect(page.getByText("Runs as night-shift")).toBeVisible();
  await node(page, "Tool build").click();
  await inspector(page).getByRole("textbox", { name: "Command" }).fill("sleep 100");
  await button(page, "Save").click();
  await saved(page);

  await button(page, "Actions for the schedule nightly").click();
  await page.getByRole("menuitem", { name: "Run now" }).click();
  await expect(step(page, "build")).toContainText("sleep 100");
  await expect(page.getByRole("status").filter({ hasText: "Running" })).toBeVisible();
  await button(page, "Cancel run").click();
  await expect(step(page, "tell")).toContainText("Skipped");

  await page.goto("/runs?status=cancelled");
  await expect(page.getByRole("list", { name: "Runs" }).getByRole("link")).toContainText(["nightly"]);
});
