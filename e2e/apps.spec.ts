import { expect, test } from "@playwright/test";
import { server, signIn } from "../test/browser";

const appFile = (id: string, name: string, event = "turn_end") =>
  [
    "app:",
    `  app_id: ${id}`,
    `  name: ${name}`,
    "agents:",
    "  - {id: main, brain: {provider: demo}}",
    "runtime:",
    "  hooks:",
    "    - id: note",
    `      on: ${event}`,
    "      action: {type: log, message: done}",
    "",
  ].join("\n");

const upload = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const stored = async (id: string) => (await server.api("GET", `/api/v1/apps/${id}`)).json();

test.beforeEach(async ({ page }) => {
  await signIn(page);
});

test("an invalid file shows its problem by line and keeps the text; once fixed, it is stored byte for byte", async ({
  page,
}) => {
  await page.goto("/apps/new", { waitUntil: "networkidle" });
  const invalid = appFile("imported", "Imported", "turn_edn");
  await page.locator("input[type=file]").setInputFiles(upload("app.yaml", invalid));
  await page.getByRole("button", { name: "Create app" }).click();
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/Line 9:11.*turn_end/);
  await expect(page.getByLabel("App YAML")).toHaveValue(invalid);

  const valid = `\uFEFF${appFile("imported", "Imported").replaceAll("\n", "\r\n")}`;
  await page.locator("input[type=file]").setInputFiles(upload("app.yaml", valid));
  await expect(page.getByRole("list", { name: "Problems" })).toBeHidden();
  await page.getByRole("button", { name: "Create app" }).click();
  await expect(page.getByRole("heading", { name: "Imported" })).toBeVisible();
  expect(await stored("imported")).toMatchObject({ version: 1, yaml: valid });
});

test("an id that is taken is saved over only when the user says so", async ({ page }) => {
  await server.api("PUT", "/api/v1/apps/taken", appFile("taken", "First"));
  await page.goto("/apps/new", { waitUntil: "networkidle" });
  await page.getByLabel("App YAML").fill(appFile("taken", "Second"));
  await page.getByRole("button", { name: "Create app" }).click();
  await expect(page.getByText('The app "taken" exists already')).toBeVisible();
  expect(await stored("taken")).toMatchObject({ version: 1, name: "First" });

  await page.getByRole("button", { name: "Save as its next version" }).click();
  await expect(page.getByRole("heading", { name: "Second" })).toBeVisible();
});

test("a deleted app leaves the list", async ({ page }) => {
  await server.api("PUT", "/api/v1/apps/doomed", appFile("doomed", "Doomed"));
  await page.goto("/apps/doomed", { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Delete app" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete app" }).click();
  await expect(page).toHaveURL("/apps");
  expect(await stored("doomed")).toMatchObject({ error: { code: "not_found" } });
});

test("the API refuses a stale save, a huge file and an unknown route, each in the same envelope", async () => {
  const put = (text: string, headers = {}) => server.api("PUT", "/api/v1/apps/scripted", text, headers);
  await put(appFile("scripted", "One"));
  expect((await put(appFile("scripted", "Two"), { "If-Match": "1" })).status).toBe(200);

  const refusals = [
    await put(appFile("scripted", "Three"), { "If-Match": '"1"' }),
    await put("#".repeat(2 ** 21)),
    await server.api("GET", "/api/v1/nothing"),
  ];
  const answers = await Promise.all(refusals.map(async (each) => [each.status, (await each.json()).error.code]));
  expect(answers).toEqual([
    [412, "stale"],
    [413, "too_large"],
    [404, "not_found"],
  ]);
});

test("knowledge files are listed by collection, and one that is refused is named", async ({ page }) => {
  await server.api("PUT", "/api/v1/apps/informed", appFile("informed", "Informed"));
  await page.goto("/apps/informed/knowledge");
  await expect(page.getByText("No files yet")).toBeVisible();
  await page.getByLabel("Collection").fill("handbook");
  await page
    .locator("input[type=file]")
    .setInputFiles([upload("blank.txt", ""), upload("leave.md", "Ask a week ahead.")]);

  await expect(page.getByText("blank.txt was not added")).toBeVisible();
  await expect(page.getByRole("heading", { name: "handbook" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Delete leave.md" })).toBeVisible();
});
