import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { newId } from "@/lib/core/ids";
import { applyEdits } from "@/lib/core/spec/edit/apply-edits";
import { addRecipe, recipes } from "@/lib/core/spec/graph/recipes";
import { readApp } from "@/lib/core/spec/read-app";
import { saveApp } from "@/lib/services/apps/apps";
import { readInbox } from "@/lib/services/inbox/inbox";
import { bash, useSluice } from "@/test/chat";

const sluice = useSluice();

const strict = { modules: { shell: {} }, capabilities: { default_policy: "block", grant: ["shell.bash"] } };

async function chatAfter(recipe, tools) {
  const id = newId("app");
  const text = stringify({
    app: { app_id: id, name: "Recipe" },
    agents: [{ id: "main", brain: sluice.brain() }],
    tools,
  });
  const yaml = applyEdits(text, addRecipe(readApp(text).app, recipe).edits);
  expect(readApp(yaml).diagnostics.filter(({ path }) => !path.includes("brain"))).toEqual([]);
  await saveApp(sluice.owner, { yaml });
  return sluice.chat(id);
}

const inbox = async () => JSON.stringify(await readInbox(sluice.owner, { page: 1, limit: 50 }));

test("the audit log records each call in a strict app, whose model gains no tool", async () => {
  const chat = await chatAfter(recipes.auditLog, strict);
  sluice.model.script(bash("echo one"), bash("echo two"), "Done.");
  await chat.say();
  expect(await chat.file("audit.log")).toMatch(/^shell\.bash .*echo one.*\nshell\.bash .*echo two.*\n$/);
  expect(sluice.model.requests[0].tools).toHaveLength(1);
});

test("secrets are blanked before the model reads them", async () => {
  const chat = await chatAfter(recipes.redactSecrets, strict);
  sluice.model.script(bash("printf 'key ASIA%016d' 7"), "Done.");
  await chat.say();
  expect(sluice.results()[0].data.stdout).toBe("key [REDACTED]");
  expect(await chat.events("action.finished")).toMatchObject([{ hookId: "note-redaction" }]);
});

test("a failed call reaches the inbox", async () => {
  const chat = await chatAfter(recipes.notifyOnFailure, strict);
  sluice.model.script(bash("exit 3"), "Done.");
  await chat.say();
  expect(await inbox()).toContain("shell.bash failed");
});

describe.each([
  ["no tools", {}],
  ["no tools and a policy that blocks", { capabilities: { default_policy: "block" } }],
])("in an app with %s", (_, tools) => {
  test("rm -rf is refused and other commands run", async () => {
    const chat = await chatAfter(recipes.blockCommand, tools);
    sluice.model.script(bash("rm -f -r notes"), bash("echo fine"), "Done.");
    await chat.say();
    expect(sluice.results()).toMatchObject([{ error: expect.stringContaining("one by one") }, { success: true }]);
  });

  test("Bash waits for approval, and the inbox is notified", async () => {
    const chat = await chatAfter(recipes.askFirst, tools);
    sluice.model.script(bash(`echo ${chat.id}`), "Done.");
    await chat.say();
    expect(await chat.approval()).toBeDefined();
    expect(await inbox()).toContain("shell.bash is waiting for you");
  });

  test("an install waits for approval, and other commands run", async () => {
    const chat = await chatAfter(recipes.askBeforeInstalls, tools);
    sluice.model.script(bash("echo fine"), bash("npm install left-pad"));
    await chat.say();
    expect(await chat.approval()).toMatchObject({ params: { command: "npm install left-pad" } });
  });

  test("a message with a private key is refused", async () => {
    const chat = await chatAfter(recipes.blockMessage, tools);
    expect(await chat.say("-----BEGIN PRIVATE KEY-----")).toMatchObject({
      error: expect.stringContaining("Take the private key out"),
    });
  });

  test("a call with no timeout gets the default", async () => {
    const chat = await chatAfter(recipes.defaultParameter, tools);
    sluice.model.script(bash("true"), "Done.");
    await chat.say();
    const started = (await chat.log()).filter(({ type }) => /^(tool|call).*start/.test(type));
    expect(JSON.stringify(started)).toContain('"timeout":30');
  });
});
