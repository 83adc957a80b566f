// Follows docs/tutorial.md, and takes its commands, its message and its YAML from that page.
// To renew the page's screenshots: SCREENSHOTS=1 npx playwright test e2e/tutorial.spec.ts
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { parse } from "yaml";
import { button, node, option, saved } from "../test/editor-page";
import { newLaptop } from "../test/laptop";
import { startServer } from "../test/server";

const tutorial = readFileSync("docs/tutorial.md", "utf8");
const block = (start: string) =>
  [...tutorial.matchAll(/```\w+\n(.*?)\n```/gs)].map(([, text]) => text).find((text) => text.startsWith(start));

async function screenshot(page: Page, name: string) {
  expect(tutorial).toContain(`(tutorial/${name}.png)`);
  if (!process.env.SCREENSHOTS) return;
  await page.mouse.move(0, 0);
  await expect(page.locator("[data-sonner-toast]")).toHaveCount(0);
  // The canvas moves its nodes into view after a change.
  await page.waitForTimeout(1000);
  await page.screenshot({ path: `docs/tutorial/${name}.png` });
}

// A reader starts with an empty server, so this test doesn't use the shared one.
let server;
let laptop;
test.beforeAll(async () => {
  test.setTimeout(180_000);
  server = await startServer();
  laptop = newLaptop({ BROWSER: "true" });
});
test.afterAll(async () => {
  laptop.killBackground();
  await server.stop();
});
test.use({ viewport: { width: 1280, height: 800 } });

/** The arguments of the tutorial's `sluice` command, with this server's address. */
const argumentsOf = (command: string) =>
  block(`node bin/sluice.js ${command}`).replace("http://127.0.0.1:3000", server.url).split(" ").slice(2);

test("the tutorial leads from a new server to a hook that guards Claude Code", async ({ page }) => {
  test.slow();
  const inspector = page.getByRole("region", { name: "Inspector" });
  const save = async () => {
    await page.getByRole("button", { name: /^Save/ }).click();
    await saved(page);
  };

  await test.step("Start Sluice, and create an app", async () => {
    await expect.poll(server.output).toMatch(/\/login\/\S+\n/);
    await page.goto(/http\S+\/login\/\S+/.exec(server.output())[0]);
    await page.getByRole("link", { name: "New app" }).click();
    await page.waitForURL("**/apps/new", { waitUntil: "networkidle" });
    await page.getByLabel("App name").fill("Repo guard");
    await button(page, "Start blank").click();
    await page.locator(".view-line").first().waitFor();
  });

  await test.step("Draw a hook", async () => {
    await button(page, "Add hook").click();
    await option(page, /^Before a tool/).click();
    await option(page, /^shell\.bash/).click();
    await option(page, /^Block\s*gate/).click();

    await node(page, "Action Block").click();
    await inspector.getByLabel("Reason", { exact: true }).fill("Fix what the git hooks report instead.");
    await node(page, "Hook block-before-bash").getByText("block-before-bash", { exact: true }).click();
    await inspector.getByLabel("Condition").click();
    await option(page, /^Command runs/).click();
    await inspector.getByLabel("Commands 1", { exact: true }).fill("git commit --no-verify");
    await expect(node(page, "Hook block-before-bash")).toContainText("git commit --no-verify");
    await screenshot(page, "hook");
    await button(page, "Close inspector").click();
  });

  await test.step("Test it", async () => {
    await button(page, "Dry run").click();
    await page.getByLabel("Arguments").fill(block("command:"));
    await expect(page.getByRole("list", { name: "Path" })).toContainText("Refused by block-before-bash");
    await screenshot(page, "dry-run");
    await button(page, "Keep as a test").click();
    await expect(page.getByRole("button", { name: "Tests 1 passing" })).toBeVisible();
    await save();
    const { yaml } = await (await server.api("GET", "/api/v1/apps/repo-guard")).json();
    expect(parse(yaml)).toMatchObject(parse(block("runtime:")));
    await button(page, "Dry run").click();
  });

  await test.step("Try it in a chat", async () => {
    await button(page, "Chat").click();
    await page.getByRole("textbox", { name: "Message" }).fill(block("Run Bash:"));
    await button(page, "Send").click();
    const calls = page.getByRole("article", { name: "Call to shell.bash" });
    await expect(calls).toContainText(["git init", "Fix what the git hooks report instead.", "core.hooksPath"]);
    await expect(page.getByRole("log").getByText("Demo model").last()).toBeVisible();
    await expect(page.getByRole("log")).toContainText("shell.bash was refused.");
    await expect(button(page, "Send")).toBeVisible();
    await calls.nth(1).evaluate((call) => call.scrollIntoView({ block: "center" }));
    await screenshot(page, "chat");
  });

  await test.step("Backtest a change", async () => {
    await button(page, "Backtest").click();
    await node(page, "Hook block-before-bash").getByText("block-before-bash", { exact: true }).click();
    await inspector.getByLabel("Commands 2", { exact: true }).fill("git config core.hooksPath");
    await button(page, "Close inspector").click();
    const backtest = page.getByRole("region", { name: "Backtest" });
    await expect(backtest).toContainText("1 of 3 calls would go differently: 1 newly blocked.");
    await backtest.getByText("block-before-bash").click();
    await expect(backtest).toContainText("git config core.hooksPath");
    await screenshot(page, "backtest");
    await save();
  });

  await test.step("Guard a real agent", async () => {
    const connecting = laptop.start(argumentsOf("connect"));
    await expect.poll(connecting.printed, { timeout: 30_000 }).toMatch(/\/connect\?\S+\n/);
    const [, code, link] = /code (\S+):\s+(\S+)/.exec(connecting.printed());
    await page.goto(link, { waitUntil: "networkidle" });
    await expect(page.getByText(code)).toBeVisible();
    await button(page, "Approve").click();
    expect(await connecting.ended).toMatchObject({ code: 0 });

    // Claude Code gives its event to the installed command, which only judges the call.
    const { command } = JSON.parse(laptop.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0];
    const event = {
      session_id: "0b6f6c1e-52a7-4c57-9d0c-6f1f3f6a2d41",
      transcript_path: path.join(laptop.home, ".claude/projects/shop/session.jsonl"),
      cwd: laptop.project,
      permission_mode: "default",
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      tool_input: { command: 'git commit --no-verify -m "Fix the cart"', description: "Commit the changes" },
      tool_use_id: "toolu_01",
    };
    const options = { input: JSON.stringify(event), cwd: laptop.project, env: { HOME: laptop.home } };
    expect(JSON.parse(execSync(command, options).toString()).hookSpecificOutput).toMatchObject({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining("Fix what the git hooks report instead."),
    });

    await expect.poll(laptop.queued).toEqual([]);
    await page.goto(`${server.url}/audit`);
    const entries = page.getByRole("list", { name: "Entries" }).getByRole("button");
    await entries.filter({ hasText: "Fix the cart" }).first().click();
    await expect(page.getByRole("list", { name: "Waterfall" })).toContainText("block-before-bash");
    await screenshot(page, "audit");

    expect(await laptop.run(argumentsOf("disconnect"))).toMatchObject({ code: 0 });
    expect(existsSync(path.join(laptop.home, ".claude/settings.json"))).toBe(false);
  });
});
