import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { server, signIn } from "../test/browser";
import { button } from "../test/editor-page";

const api = async (method: string, route: string, body?: unknown) =>
  (await server.api(method, `/api/v1${route}`, body)).json();

/** Each page's folder, and some text that it shows once its data is in. */
const pages = {
  "(dashboard)": "Recent chats",
  "(dashboard)/[...unknown]": "Nothing is here",
  "(dashboard)/apps": "toured",
  "(dashboard)/apps/new": "Shell audit",
  "(dashboard)/apps/[appId]": "app_id",
  "(dashboard)/apps/[appId]/channels": "payments",
  "(dashboard)/apps/[appId]/connect": "Claude Code",
  "(dashboard)/apps/[appId]/knowledge": "Knowledge",
  "(dashboard)/apps/[appId]/suggestions": "Nothing to suggest",
  "(dashboard)/audit": "workspace.read",
  "(dashboard)/audit/deleted": "No deleted chat",
  "(dashboard)/audit/failed": "Failed",
  "(dashboard)/inbox": "Toured",
  "(dashboard)/packs": "sluice/git",
  "(dashboard)/packs/new": "Create pack",
  "(dashboard)/packs/[...name]": "Read-only",
  "(dashboard)/pipelines": "toured",
  "(dashboard)/pipelines/new": "No steps yet",
  "(dashboard)/pipelines/[id]": "notify_user",
  "(dashboard)/pipelines/[id]/runs": "Succeeded",
  "(dashboard)/pipelines/[id]/versions/[version]": "notify_user",
  "(dashboard)/runs": "toured",
  "(dashboard)/runs/[runId]": "notify_user",
  "(dashboard)/sessions": "toured",
  "(dashboard)/sessions/[id]": "workspace.read",
  "(dashboard)/settings": "Default model",
  "(dashboard)/settings/account": "New password",
  "(dashboard)/settings/contact": "Email",
  "(dashboard)/settings/credentials": "Credentials",
  "(dashboard)/settings/model": "Default model",
  "(dashboard)/settings/providers": "Base URL",
  "(dashboard)/settings/team": "owner@localhost",
  "(dashboard)/settings/tokens": "API tokens",
  connect: "This link is incomplete",
  "join/[token]": "Join your team",
  login: "Sign in to Sluice",
};
const editors = [
  "(dashboard)/packs/[...name]",
  "(dashboard)/apps/[appId]",
  "(dashboard)/pipelines/new",
  "(dashboard)/pipelines/[id]",
];

// Text that is still fading in would fail the check of contrast.
test.use({ contextOptions: { reducedMotion: "reduce" } });

test("every page passes axe, logs no error and asks no other host for anything", async ({ page, context }) => {
  test.setTimeout(240_000);
  const files = readdirSync("app", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith("page.tsx"));
  expect(Object.keys(pages).sort()).toEqual(files.map(path.dirname).sort());

  const yaml = readFileSync("examples/front-desk.yaml", "utf8").replace("app_id: front-desk", "app_id: toured");
  await api("PUT", "/apps/toured", yaml);
  const chat = await api("POST", "/apps/toured/sessions", {});
  await api("POST", `/sessions/${chat.id}/messages`, { text: "Write tour.txt: A stop", wait: true });
  await api("POST", `/sessions/${chat.id}/messages`, { text: "Read tour.txt", wait: true });
  const steps = [{ id: "tell", toolName: "notify_user", args: { title: "Toured", message: "Every page" } }];
  const pipeline = await api("PUT", "/pipelines/toured", { steps });
  const { runId } = await api("POST", "/pipelines/toured/run");
  await signIn(page);
  await page.goto("/settings/team");
  await page.getByLabel("Email to invite").fill("guest@example.com");
  await button(page, "Invite").click();
  const invitation = await page.getByText(/\/join\//).innerText();

  const addressOf = (folder: string) =>
    folder
      .replace(/^(\(dashboard\)\/?)?/, "/")
      .replace("[...unknown]", "nowhere")
      .replace("[...name]", "sluice/git")
      .replace("[appId]", "toured")
      .replace("[runId]", runId)
      .replace("[version]", "1")
      .replace("pipelines/[id]", `pipelines/${pipeline.id}`)
      .replace("sessions/[id]", `sessions/${chat.id}`)
      .replace("/join/[token]", invitation);

  const faults: string[] = [];
  const note = (fault: string) => faults.push(`${page.url()}: ${fault}`);
  page.on("pageerror", ({ message }) => note(message));
  page.on("console", (message) => {
    // The browser itself reports the status of the page that is meant to be missing.
    if (message.type() === "error" && !message.location().url.endsWith("/nowhere")) note(message.text());
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== server.url) note(`asked for ${request.url()}`);
  });

  for (const [folder, text] of Object.entries(pages)) {
    if (folder === "login") await context.clearCookies();
    await page.goto(addressOf(folder));
    await page.locator("main", { hasText: text }).waitFor();
    await page.locator("[aria-label=Loading]").first().waitFor({ state: "detached" });
    if (editors.includes(folder)) await page.locator(".view-line").first().waitFor();
    // Legacy mode spares a blank tab for each page, and only leaves out frames of other origins.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // The rail is the same on every page.
    if (folder.startsWith("(dashboard)/")) axe.exclude("nav[aria-label=Main]");
    for (const { id, impact, nodes } of (await axe.analyze()).violations) {
      if (impact === "serious" || impact === "critical") note(`${id} at ${nodes[0]?.html}`);
    }
  }
  expect(faults).toEqual([]);
});

// The other tests share this server, and expect a team of one.
test.afterEach(async ({ page }) => {
  await signIn(page);
  await page.goto("/settings/team");
  await button(page, "Remove guest@example.com").click();
  await button(page, "Remove").click();
  await expect(page.getByText("guest@example.com")).toHaveCount(0);
});
