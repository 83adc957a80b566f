import { expect, type Page, test } from "@playwright/test";
import { stringify } from "yaml";
import { server, signIn } from "../test/browser";
import { type ModelServer, startModelServer } from "../test/model-server";

let model: ModelServer;

test.beforeEach(async ({ page }) => {
  model = await startModelServer();
  await signIn(page);
});
test.afterEach(() => model.close());

async function saveApp({
  capabilities = { grant: [{ module: "shell", actions: ["bash"] }] } as object,
  runtime = {},
} = {}) {
  const brain = { provider: "openai", model: "scripted", config: { base_url: model.url, api_key: "test-key" } };
  const file = {
    app: { app_id: "chat-test", name: "Chat test" },
    agents: [{ id: "main", brain }],
    tools: { modules: { shell: {}, workspace: {} }, capabilities },
    runtime,
  };
  const saved = await server.api("PUT", "/api/v1/apps/chat-test", stringify(file));
  expect(saved.status, await saved.text()).toBe(200);
}

async function openChat(page: Page, app = {}) {
  await saveApp(app);
  const { id } = await (await server.api("POST", "/api/v1/apps/chat-test/sessions", {})).json();
  await page.goto(`/sessions/${id}`);
  return id;
}

const composer = (page: Page) => page.getByRole("textbox", { name: "Message" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const bash = (command: string) => ({ calls: [{ name: "Bash", args: { command } }] });

async function say(page: Page, text: string) {
  await composer(page).fill(text);
  await composer(page).press("Enter");
  await expect(composer(page)).toHaveValue("");
}

test("a reload in mid-turn keeps the reply so far, the queue and what is being typed; Stop ends it", async ({
  page,
}) => {
  model.script({ chunks: ["Half of ", "a **reply**"], breaks: "stall" });
  await openChat(page);
  await say(page, "Begin");
  await expect(page.getByRole("log")).toContainText("Half of a reply");
  await say(page, "Then this");
  await composer(page).fill("Not sent yet");

  await page.reload();
  await expect(page.getByRole("log")).toHaveText(/Begin.*Half of a reply.*Then this.*Queued/);
  await expect(composer(page)).toHaveValue("Not sent yet");
  await button(page, "Stop").click();
  await expect(button(page, "Stop")).toBeHidden();
  await expect(page.getByRole("log")).toHaveText(
    /Begin.*Half of a reply.*Unfinished reply.*Stopped.*Then this.*Stopped before this message reached the model/,
  );
});

test("Stop ends a running command, and the next turn works", async ({ page }) => {
  model.script(bash("sleep 30"), "Ready again.");
  await openChat(page);
  await say(page, "Sleep");
  await expect(page.getByRole("article").getByRole("img", { name: "Running" })).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByRole("article").getByRole("img", { name: "Cancelled" })).toBeVisible();
  await say(page, "Hello");
  await expect(page.getByText("Ready again.")).toBeVisible();
});

test("an approval shows the rewritten arguments; a denial from the Inbox gives the model its reason", async ({
  page,
}) => {
  const rewrite = { type: "transform_params", transformation: { set: { command: "echo rewritten" } } };
  model.script(bash("echo asked"), bash("echo second"), "Understood.");
  await openChat(page, {
    capabilities: { approve: [{ module: "shell", actions: ["bash"] }] },
    runtime: { hooks: [{ id: "rewrite", on: "tool_start", action: rewrite }] },
  });
  await say(page, "Go");
  await expect(page.getByRole("region", { name: "Approval for shell.bash" })).toContainText("echo rewritten");
  await button(page, "Approve").click();
  await expect(page.getByText("rewritten", { exact: true })).toBeVisible();
  await expect(page.getByRole("article")).toHaveCount(2);

  await page.getByRole("link", { name: /^Inbox \d/ }).click();
  await expect(page.getByRole("heading", { name: "Waiting for you" })).toBeVisible();
  await page.getByLabel("Reason for denying").fill("Once is enough");
  await button(page, "Deny").click();
  await expect.poll(() => JSON.stringify(model.requests.at(-1)?.messages)).toContain("Once is enough");
});

test("a double click in the Inbox answers one approval, though the next moves under the pointer", async ({ page }) => {
  await saveApp({ capabilities: { approve: [{ module: "shell", actions: ["bash"] }] } });
  for (const name of ["First", "Second"]) {
    model.script(bash("true"));
    const { id } = await (await server.api("POST", "/api/v1/apps/chat-test/sessions", { name })).json();
    await server.api("POST", `/api/v1/sessions/${id}/messages`, { text: "Go", wait: true });
  }
  await page.clock.install();
  await page.goto("/inbox");
  const cards = page.getByRole("region", { name: "Approval for shell.bash" });
  await expect(cards).toHaveText([/Agent main.*Chat test.*First/, /Second/]);
  const { x, y } = await button(page, "Approve").first().boundingBox();

  // Only the page's clock decides what is a double click, so a slow machine can't stretch this one.
  await page.clock.pauseAt(Date.now() + 10_000);
  await page.mouse.click(x + 20, y + 10);
  await expect
    .poll(async () => {
      await page.clock.runFor(10);
      return cards.count();
    })
    .toBe(1);
  await page.mouse.click(x + 20, y + 10);
  await page.clock.resume();
  await button(page, "Deny").click();
  await expect.poll(() => JSON.stringify(model.requests.at(-1)?.messages)).toContain("denied");
});

test("a wrong key points to Settings, and the message can be sent again", async ({ page }) => {
  model.script({ status: 401, message: "Incorrect API key" }, "It works now.");
  await openChat(page);
  await say(page, "Hello there");
  await expect(page.getByRole("link", { name: "Open Settings" })).toHaveAttribute("href", "/settings/credentials");
  await button(page, "Send again").dblclick();
  await expect(page.getByText("It works now.")).toBeVisible();
  expect(model.requests.at(-1)?.messages.at(-1).content).toBe("Hello there");
  await expect(page.getByRole("log").getByText("Hello there")).toHaveCount(2);
});

test("a send whose answer is lost keeps the text, and trying again starts no second turn", async ({ page }) => {
  const id = await openChat(page);
  await composer(page).fill("Only once");
  await page.route(`/sessions/${id}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await composer(page).press("Enter");
  await expect(page.getByText("Your message is still here")).toBeVisible();
  await button(page, "Send").click();
  await expect(composer(page)).toHaveValue("");
  await expect(page.getByRole("log").getByText("Done.")).toHaveCount(1);
  await expect(page.getByRole("log").getByText("Only once")).toHaveCount(1);
});

test("HTML in a reply stays text, and its images are not loaded", async ({ page }) => {
  model.script(`<b>plain</b> ![chart](${model.url}/chart.png)`);
  await openChat(page);
  await say(page, "Go");
  await expect(page.getByRole("log")).toContainText("<b>plain</b> chart");
  await expect(page.getByRole("log").locator("img, b")).toHaveCount(0);
});

test("a long chat opens at its end", async ({ page }) => {
  const id = await openChat(page);
  const send = (text: string) => server.api("POST", `/api/v1/sessions/${id}/messages`, { text, wait: true });
  for (let count = 1; count <= 55; count++) await send(`Message ${count}.`);
  await page.reload();
  await expect(page.getByRole("log").getByText("Message 55.")).toBeInViewport();
  await expect(page.getByRole("log").getByText("Message 1.")).toHaveCount(0);
  await button(page, "Show earlier").click();
  await expect(page.getByRole("log").getByText("Message 1.")).toHaveCount(1);
});

test("five tabs stay live, though a browser has only six connections", async ({ page, context }) => {
  const id = await openChat(page);
  for (let count = 0; count < 4; count++) {
    const tab = await context.newPage();
    await tab.goto(page.url());
    await expect(composer(tab)).toBeVisible();
  }
  await server.api("POST", `/api/v1/sessions/${id}/messages`, { text: "For every tab" });
  for (const tab of context.pages()) await expect(tab.getByRole("log").getByText("For every tab")).toBeVisible();
});

test("a notification brings a toast and a count, until it is read", async ({ page }) => {
  const action = { type: "notify", title: "Turn over", message: "Nothing broke" };
  await openChat(page, { runtime: { hooks: [{ id: "tell", on: "turn_end", action }] } });
  await say(page, "Go");
  await expect(page.locator("[data-sonner-toast]")).toContainText("Nothing broke");
  await page.getByRole("link", { name: /^Inbox \d/ }).click();
  await button(page, "Mark all read").click();
  await expect(page.getByRole("link", { name: "Inbox", exact: true })).toBeVisible();
});

test("an app that needs a working directory asks for one", async ({ page }) => {
  await saveApp({ runtime: { workdir_mode: "required" } });
  await page.goto("/apps/chat-test");
  // The page handles clicks by the time that it shows the file.
  await page.locator(".view-line").first().waitFor();
  await button(page, "New chat").click();
  await expect(page.getByLabel("Working directory")).toBeVisible();
});

test("a chat is renamed, found by its name, ended and deleted", async ({ page }) => {
  const id = await openChat(page);
  await expect(composer(page)).toBeVisible();
  const choose = async (item: string) => {
    await page.getByRole("button", { name: /^Actions for/ }).click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  await choose("Rename");
  await page.getByRole("textbox", { name: "Name" }).fill(`Notes on ${id}`);
  await button(page, "Rename").click();
  await choose("End chat");
  await button(page, "End chat").click();
  await expect(page.getByText("This chat has ended")).toBeVisible();

  await page.goto(`/sessions?search=NOTES+on+${id}`);
  await choose("Delete");
  await button(page, "Delete chat").click();
  await expect(page.getByText("No chat matches")).toBeVisible();

  await page.getByRole("searchbox").fill("nothing");
  await page.getByRole("link", { name: "Chats", exact: true }).click();
  await expect(page.getByRole("searchbox")).toHaveValue("");
});
