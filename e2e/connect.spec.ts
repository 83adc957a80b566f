import { expect, test } from "@playwright/test";
import { server, signIn } from "../test/browser";
import { newLaptop } from "../test/laptop";

const appId = `outside-${Date.now()}`;
const appFile = `app: {app_id: ${appId}, name: Outside}
runtime:
  hooks:
    - {id: note, on: tool_end, action: {type: log, message: done}}
`;

test("the Connect tab's configuration works as pasted, and the editor learns a tool from it", async ({ page }) => {
  await server.api("PUT", `/api/v1/apps/${appId}`, appFile);
  await signIn(page);
  await page.goto(`/apps/${appId}/connect`);
  await expect(page.getByText("Waiting for the first event")).toBeVisible();
  await page.getByRole("button", { name: "Create token" }).click();
  await expect(page.getByText("The token is filled in below")).toBeVisible();

  const { hooks } = JSON.parse(await page.getByRole("region", { name: "Over HTTP" }).innerText());
  const use = { session_id: "s1", cwd: "/home/dev/shop", tool_name: "Monitor", tool_input: { target: "build" } };
  for (const [hook_event_name, more] of [["PreToolUse"], ["PostToolUse", { tool_response: { verdict: "green" } }]]) {
    const [{ url, headers }] = hooks[hook_event_name][0].hooks;
    const body = JSON.stringify({ ...use, hook_event_name, ...more });
    expect(await (await fetch(url, { method: "POST", headers, body })).json()).toEqual({});
  }
  await expect(page.getByRole("link", { name: /shop.*Claude Code/ })).toBeVisible();

  await page.getByRole("link", { name: "Editor" }).click();
  await page.getByRole("group", { name: "Hook note" }).getByText("note", { exact: true }).click();
  const inspector = page.getByRole("region", { name: "Inspector" });
  const pick = async (trigger, option: RegExp) => {
    await trigger.click();
    await page.getByRole("option", { name: option }).click();
  };
  await pick(inspector.getByLabel("Condition"), /^Tool is/);
  await pick(inspector.getByRole("button", { name: "Add a tool" }), /^claude_code\.Monitor/);
  await inspector.getByRole("button", { name: /^Log/ }).click();
  await pick(inspector.getByLabel("Action"), /^Pipe/);
  await pick(inspector.getByLabel("Destination"), /^workspace\.write/);
  await expect(inspector.getByRole("button", { name: /^Map verdict/i })).toBeVisible();

  await page.getByRole("button", { name: "Backtest" }).click();
  await expect(page.getByRole("region", { name: "Backtest" })).toContainText("1 of 1 call would go differently");
});

test("a machine signs in through the browser, follows new policies, and stops when its token is revoked", async ({
  page,
}) => {
  const id = `${appId}-laptop`;
  const save = (name: string) => server.api("PUT", `/api/v1/apps/${id}`, `app: {app_id: ${id}, name: ${name}}`);
  await save("First");
  await signIn(page);
  const laptop = newLaptop();
  const connecting = laptop.start(["connect", "gemini", "--app", id, "--url", server.url, "--no-browser"]);
  await expect.poll(connecting.printed, { timeout: 30_000 }).toContain("/connect?");
  const [, code, link] = /code (\S+):\s+(\S+)/.exec(connecting.printed());
  await page.goto(link);
  await expect(page.getByText(code)).toBeVisible();
  await page.getByRole("button", { name: "Approve" }).dblclick();
  expect(await connecting.ended).toMatchObject({ code: 0 });

  await page.getByRole("link", { name: "See the app's machines" }).click();
  const row = page.getByRole("list", { name: "Machines" });
  await expect(row).toContainText(/Gemini CLI.*None yet.*Version 1/);
  await save("Second");
  const call = { hook_event_name: "BeforeTool", session_id: "s", tool_name: "glob", tool_input: { pattern: "*" } };
  const hook = () => laptop.run(["hook", id, "--agent", "gemini", "--local"], call);
  expect(await hook()).toMatchObject({ code: 0, stdout: "{}" });
  await expect(row).toContainText(/just now.*Version 2Backlog/, { timeout: 30_000 });

  await page.goto("/settings/tokens");
  await page.getByRole("button", { name: `Revoke ${id} on` }).click();
  await page.getByRole("button", { name: "Revoke token" }).click();
  await expect.poll(hook, { timeout: 30_000 }).toMatchObject({ code: 2, stderr: expect.stringContaining("revoked") });
});
