import { afterEach, beforeEach, expect, test } from "vitest";
import { settingsPathFor } from "@/lib/core/settings-path";
import { db } from "@/lib/store/db";
import { findCredential, findSecret } from "@/lib/store/settings/credentials";
import { openBrain, round } from "@/test/ask-model";
import { useDatabase } from "@/test/database";
import { startModelServer } from "@/test/model-server";
import { deleteCredential, listCredentials, saveCredential } from "./credentials";
import { listModelChoices, setDefaultModel, testModel } from "./models";

useDatabase();
const owner = { id: "user", email: "owner@example.com", role: "owner" };
const member = { id: "member", email: "member@example.com", role: "member" };
const main = { name: "main", scope: "system_wide", provider: "deepseek", apiKey: "stored-key" };

let server;
beforeEach(async () => {
  server = await startModelServer();
  await db().credential.deleteMany();
});
afterEach(() => server.close());

const brainWith = (config, more = {}) => ({
  provider: "deepseek",
  model: "deepseek-chat",
  config: { base_url: server.url, ...config },
  ...more,
});
async function keySentFor(brain, more?) {
  await round(await openBrain(brain, more));
  return server.requests.at(-1).headers.authorization;
}

const listed = async (actor) => (await listCredentials(actor, { page: 1, limit: 25 })).credentials;

test("a key is encrypted, never listed, and useless in another row", async () => {
  await saveCredential(owner, main);
  const [row] = await db().credential.findMany();
  expect(Buffer.from(row.sealedKey).includes("stored-key")).toBe(false);
  expect(JSON.stringify(await listed(owner))).not.toContain("stored-key");

  await db().credential.updateMany({ data: { name: "other" } });
  await expect(findSecret({ name: "other", userId: "user" })).rejects.toThrow("Enter it again under Settings");
});

test("the most specific scope wins, and nobody gets another user's key", async () => {
  await db().user.create({ data: { ...owner, name: "Owner" } });
  await db().app.create({ data: { id: "shop", name: "Shop", version: 1 } });
  for (const scope of ["per_app_per_user", "per_user", "per_app_shared", "system_wide"]) {
    await saveCredential(owner, { ...main, scope, appId: "shop", apiKey: scope });
  }
  const find = (userId, appId) => findSecret({ name: "main", userId, appId });
  expect(
    await Promise.all([find("user", "shop"), find("user", "blog"), find("member", "shop"), find("member", "blog")]),
  ).toEqual(["per_app_per_user", "per_user", "per_app_shared", "system_wide"]);
  expect(await listed(member)).toHaveLength(2);
});

test("a member's own credential is a key for models, and never an app's secret", async () => {
  await db().user.create({ data: { ...member, name: "Member" } });
  const secret = () => findSecret({ name: "main", userId: member.id });
  await saveCredential(member, { ...main, scope: "per_user", apiKey: "their-own" });
  expect(await secret()).toBeUndefined();

  await saveCredential(owner, main);
  expect(await secret()).toBe("stored-key");
  expect(await findCredential({ name: "main", userId: member.id })).toMatchObject({ apiKey: "their-own" });
});

test("a member manages only their own credentials", async () => {
  const shared = await saveCredential(owner, main);
  await expect(saveCredential(member, main)).rejects.toThrow("Only an admin");
  await expect(saveCredential(member, { ...main, scope: "per_user", baseUrl: server.url })).rejects.toThrow("admin");
  await expect(deleteCredential(member, shared.id)).rejects.toThrow("Only an admin");

  await deleteCredential(member, (await saveCredential(member, { ...main, scope: "per_user" })).id);
  expect(await listed(member)).toEqual([shared]);
});

test.each([
  [{ name: "two words" }, "letters, digits"],
  [{ apiKey: " " }, "Enter the key"],
  [{ baseUrl: "localhost:11434" }, "http://"],
  [{ scope: "per_app_shared" }, "Choose the app"],
])("%j is refused", (change, message) =>
  expect(saveCredential(owner, { ...main, ...change })).rejects.toThrow(message),
);

test("a missing key says where to add it, and once added it wins over the file's", async () => {
  const credential = { ref: "main", scope: "per_user" };
  const brain = brainWith({ api_key: "{{env.KEY}}" }, { credential });
  await expect(openBrain(brain)).rejects.toThrow('named "main" with the scope per_user under Settings');
  expect(await openBrain(brain).catch(({ message }) => settingsPathFor(message))).toBe(
    "/settings/credentials?name=main&scope=per_user",
  );

  await saveCredential(owner, { ...main, scope: "per_user" });
  expect(await keySentFor(brain)).toBe("Bearer stored-key");
  expect(await keySentFor(brainWith({ api_key: "file-key" }, { credential }))).toBe("Bearer stored-key");
});

test("a key that the file doesn't name goes only to the address that it was saved for", async () => {
  await saveCredential(owner, main);
  expect(await keySentFor(brainWith({ api_key: "placeholder" }))).toBe("Bearer placeholder");

  await saveCredential(owner, { ...main, baseUrl: `${server.url}/` });
  expect(await keySentFor(brainWith({ api_key: "placeholder" }))).toBe("Bearer stored-key");
  expect(await keySentFor(brainWith({}, { provider: "openai" }))).toBe("Bearer none");
});

test("a chat on another provider's model leaves the app's key behind", async () => {
  await saveCredential(owner, { ...main, provider: "grok", baseUrl: server.url });
  expect(await keySentFor(brainWith({ api_key: "file-key" }), { choice: "xai/org/model" })).toBe("Bearer stored-key");
  expect(server.requests[0].model).toBe("org/model");
});

test("a Claude Code login is refused by name", async () => {
  await expect(openBrain(brainWith({ api_key: "claude-code" }))).rejects.toThrow("Claude Code login");
});

test("a fallback's key is needed only when it is used", async () => {
  const ask = await openBrain(brainWith({ api_key: "k1" }, { fallback: brainWith({ api_key: "{{env.SPARE}}" }) }));
  server.script("Fine", { status: 402, message: "Insufficient Balance" });
  expect((await round(ask)).reply.text).toBe("Fine");
  expect((await round(ask)).error.message).toMatch(/Insufficient Balance.*fallback isn't set up.*env.SPARE/);
});

test("the default model is tested, saved and then used by apps", async () => {
  await expect(openBrain({ provider: "default" })).rejects.toThrow(
    /No default model is set.*Settings > Default model\.$/,
  );
  const model = { provider: "ollama", model: "llama3", credential: "", baseUrl: server.url };
  server.script({ status: 404, message: "No such model" });
  expect(await testModel(owner, model)).toMatchObject({ type: "failed", message: expect.stringContaining("No such") });
  expect(await testModel(owner, model)).toMatchObject({ type: "connected", model: "ollama/llama3" });

  await expect(setDefaultModel(member, model)).rejects.toThrow("Only an admin");
  await setDefaultModel(owner, model);
  expect((await round(await openBrain({ provider: "default" }))).reply.model).toBe("ollama/llama3");
  expect((await listModelChoices(member)).map(({ value }) => value)).toEqual(["default", "demo"]);
});

test("Test connection sends a tool, and says when the model can't call one", async () => {
  const model = { provider: "ollama", model: "llama3", baseUrl: server.url };
  server.script({ calls: [{ name: "confirm_connection" }] }, "OK", {
    status: 400,
    message: "x does not support tools",
  });
  expect(await testModel(owner, model)).toMatchObject({ type: "connected", baseUrl: server.url, calledTool: true });
  expect(await testModel(owner, model)).toMatchObject({ type: "connected", calledTool: false });
  expect((await testModel(owner, model)).message).toContain("can't call tools");
  expect(server.requests[0].tools).toHaveLength(1);
});

test.each([
  ["is for another address", { baseUrl: "http://127.0.0.1/old" }, "main", "was saved for http://127.0.0.1/old"],
  ["is personal", { scope: "per_user" }, "main", "only for you"],
  ["is personal, and found by its provider", { scope: "per_user" }, null, "only for you"],
  ["is missing", {}, "other", "no key named other"],
])("a default model whose key %s is neither tested nor saved", async (_case, key, credential, message) => {
  await saveCredential(owner, { ...main, ...key });
  const model = { provider: "deepseek", model: "deepseek-chat", credential, baseUrl: server.url };
  expect(await testModel(owner, model)).toEqual({ type: "failed", message: expect.stringContaining(message) });
  await expect(setDefaultModel(owner, model)).rejects.toThrow(message);
  expect(server.requests).toEqual([]);
});
