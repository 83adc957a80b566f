import { readFile } from "node:fs/promises";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { listRoutes } from "@/app/api/list-routes";
import { statusOfError } from "@/lib/core/errors";
import { signInAs } from "@/lib/services/accounts/auth";
import { removeUser } from "@/lib/services/accounts/team";
import { createToken, revokeToken } from "@/lib/services/accounts/tokens";
import { openClientSession } from "@/lib/services/outside-agents/client-sessions";
import { getRun } from "@/lib/services/pipelines/runs";
import { callTool } from "@/lib/services/pipelines/tools";
import { accessTable } from "./access-table";
import { eventually } from "./chat";
import { privateWord, useOwnedResources } from "./owned-resources";
import { addUser, cookieOf } from "./team";

const incoming = vi.hoisted(() => ({ headers: new Headers() }));
vi.mock("next/headers", () => ({ headers: async () => incoming.headers }));

const world = useOwnedResources();
const table = accessTable(world);

const routes = await listRoutes(import.meta.glob(["/app/**/route.ts", "!/app/api/*unknown*/route.ts"]));
const actionFiles = import.meta.glob("/app/actions/*.ts", { eager: true });
const entrances = new Map([
  ...routes.map((route) => [`${route.method} ${route.path}`, (input, headers) => callRoute(route, input, headers)]),
  ...Object.values(actionFiles)
    .flatMap(Object.entries)
    .map(([name, action]) => [name, (input, headers) => callAction(action, input, headers)]),
]);

function request({ method, path, handler }, { body, query, headers: more, ...params }, headers) {
  const init = {
    method,
    headers: { ...more, ...headers },
    body: typeof body === "object" ? JSON.stringify(body) : body,
  };
  return handler(new Request(`http://localhost${path}?${new URLSearchParams(query)}`, init), { params });
}

async function callRoute(route, input, headers) {
  const response = await request(route, input, headers);
  const isLive = response.headers.get("content-type")?.includes("event-stream");
  const text = isLive ? ((await response.body.cancel()) ?? "") : await response.text();
  return { status: response.status, text, signsIn: response.headers.has("set-cookie") };
}

async function callAction(action, input, headers) {
  incoming.headers = new Headers(headers);
  const result = await action(input);
  return { status: result.ok ? 200 : (statusOfError[result.error.code] ?? 500), text: JSON.stringify(result) };
}

async function made(value) {
  if (typeof value === "function") return value();
  if (typeof value !== "object" || Array.isArray(value)) return value;
  const entries = Object.entries(value).map(async ([key, each]) => [key, await made(each)]);
  return Object.fromEntries(await Promise.all(entries));
}

const withoutNote = (row) => row.replace(/ \(.*/, "");
const browserOf = async (user) => ({ cookie: cookieOf(await signInAs(user.id, new Headers())) });
const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });

const callers = { nobody: {} };
beforeAll(async () => {
  const { owner, admin, holder, member, appId } = world;
  const removed = await addUser(owner, "removed@example.com", "admin");
  await removeUser(owner, removed.id);
  Object.assign(callers, {
    owner: await browserOf(owner),
    admin: { cookie: admin.cookie },
    holder: { cookie: holder.cookie },
    member: { cookie: member.cookie },
    removed: { cookie: removed.cookie },
    otherSite: { ...(await browserOf(owner)), origin: "http://localhost:1" },
    appToken: bearer(await createToken(owner, { name: "agent", appId })),
    otherAppToken: bearer(await createToken(owner, { name: "agent", appId: await world.newApp() })),
  });
});

const [served, blind, shown] = ["served", "served nothing of the holder's", "served what is the holder's"];
const unauthorized = { nobody: 401, removed: 401, otherSite: 403, otherAppToken: 403, appToken: 403 };

/** What each caller gets, in order. Someone with the right comes last, which shows that the refusals changed nothing. */
const rules = {
  open: { nobody: blind },
  signedIn: { ...unauthorized, member: blind },
  agentRoute: { ...unauthorized, appToken: blind, member: blind },
  listsOwn: { ...unauthorized, member: blind, admin: blind, holder: shown },
  listsAudit: { ...unauthorized, member: blind, admin: shown, holder: shown },
  own: { ...unauthorized, member: 404, admin: 404, holder: served },
  ownOrAdmin: { ...unauthorized, member: 404, admin: served },
  admin: { ...unauthorized, member: 403, admin: served },
  owner: { ...unauthorized, member: 403, admin: 403, owner: served },
};

/** What a caller who is let in gets: from the MCP protocol with no session, and for a draft with no model set. */
const usualStatus = { "GET /mcp/{appId}": 405, "DELETE /mcp/{appId}": 400, "POST /api/v1/apps/{appId}/draft": 422 };

function outcomeOf(name, { status, text }, expected) {
  const shows = text.includes(privateWord);
  if (status >= 400 && status !== usualStatus[name])
    return status === expected && !shows ? status : `${status} ${text}`;
  return expected === served ? served : shows ? shown : blind;
}

test("the table has every route and every server action, and no other", () => {
  const listed = Object.values(table).flatMap(Object.keys).map(withoutNote);
  expect([...new Set(listed)].sort()).toEqual([...entrances.keys()].sort());
});

test("server actions are all in app/actions, and every page but those for signing in asks who is there", async () => {
  const holding = async (files, pattern) => {
    const texts = await Promise.all(Object.keys(files).map(async (file) => [file, await readFile(`.${file}`, "utf8")]));
    return texts.filter(([, text]) => pattern.test(text)).map(([file]) => file);
  };
  const sources = import.meta.glob(["/{app,components}/**/*.{ts,tsx}", "!/app/actions/*"]);
  expect(await holding(sources, /^\s*"use server"/m)).toEqual([]);

  const pages = import.meta.glob("/app/**/page.tsx");
  const guarded = await holding(pages, /\b(require(Admin)?Actor|\w+OfPage)\(/);
  expect(Object.keys(pages).filter((page) => !guarded.includes(page))).toEqual([
    "/app/join/[token]/page.tsx",
    "/app/login/page.tsx",
  ]);
});

describe.each(Object.entries(rules))("%s", (heading, rule) => {
  test.each(Object.entries(table[heading]))("%s", async (row, given) => {
    const name = withoutNote(row);
    const input = await made(given);
    const [got, wanted] = [{}, {}];
    for (const [caller, outcome] of Object.entries(rule)) {
      // A server action takes no token of any kind.
      wanted[caller] = !name.includes("/") && callers[caller].authorization ? 401 : outcome;
      const headers = name === "POST /logout" && caller === "member" ? await browserOf(world.member) : callers[caller];
      got[caller] = outcomeOf(name, await entrances.get(name)(input, headers), wanted[caller]);
    }
    expect(got).toEqual(wanted);
  });
});

test.each(Object.entries(table.bySecret))("%s signs nobody in on a wrong secret", async (name, input) => {
  const { status, signsIn } = await entrances.get(name)(input, {});
  expect([signsIn, [303, 401, 404].includes(status)]).toEqual([false, true]);
});

test.each(["POST /api/auth/sign-in", "POST /api/auth/join"])("%s refuses another site's form", async (name) => {
  const answer = await entrances.get(name)(table.bySecret[name], { origin: "http://localhost:1" });
  expect(answer.status).toBe(403);
});

test("a member's statistics count only their own work", async () => {
  const hookStats = async (caller) => (await entrances.get("GET /api/v1/audit/hooks")({}, caller)).text;
  const idle = await addUser(world.owner, "idle@example.com");
  expect(JSON.parse(await hookStats({ cookie: idle.cookie })).hooks).toEqual([]);
  expect(JSON.parse(await hookStats(callers.holder)).hooks).not.toEqual([]);
});

test("one member can't take up another's MCP session", async () => {
  const { appId, holder } = world;
  const { session } = await openClientSession(holder, { appId, client: "mcp", name: privateWord });
  const end = (caller) =>
    entrances.get("DELETE /mcp/{appId}")({ appId, headers: { "mcp-session-id": session.id } }, caller);
  expect([(await end(callers.member)).status, (await end(callers.holder)).status]).toEqual([404, 200]);
});

test("a live stream ends once its token is revoked", async () => {
  const token = await createToken(world.holder, { name: "watcher" });
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const route = routes.find(({ path }) => path === "/api/v1/inbox/stream");
  const text = (await request(route, {}, bearer(token))).text();

  await revokeToken(world.holder, token.id);
  vi.advanceTimersByTime(15_000);
  expect(await text).toContain("retry:");
});

test.each([
  ["GET /api/v1/credentials", "credentials"],
  ["GET /api/v1/apps/{appId}/knowledge", "files"],
])("%s is paged", async (name, list) => {
  for (const each of ["a.txt", "b.txt"]) {
    await entrances.get("saveCredentialAction")({ name: each, scope: "per_user", apiKey: "key" }, callers.owner);
    await entrances.get("addKnowledgeFileAction")({ ...table.admin.addKnowledgeFileAction, name: each }, callers.owner);
  }
  const page = async (page) =>
    JSON.parse((await entrances.get(name)({ appId: world.appId, query: { page, limit: 1 } }, callers.owner)).text);
  expect(await page(1)).toMatchObject({ [list]: [{ name: "a.txt" }], hasMore: true });
  expect(await page(2)).toMatchObject({ [list]: [{ name: "b.txt" }] });
});

test("removing a member cancels their runs", async () => {
  const leaver = await addUser(world.owner, "leaver@example.com");
  const body = { appId: world.appId, steps: [{ id: "a", toolName: "shell.bash", args: { command: "true" } }] };
  const { data } = await callTool(leaver, "run_tool_pipeline", body, AbortSignal.timeout(25_000));
  expect(data.status).toBe("waiting");

  await removeUser(world.owner, leaver.id);
  await eventually(() => getRun(leaver, data.runId)).toMatchObject({ status: "cancelled" });
});
