import { expect, test, vi } from "vitest";
import { forgetSettings } from "@/lib/host/settings";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { actorOfToken, createToken, listTokens, revokeToken } from "@/lib/services/accounts/tokens";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { POST } from "./route";

useDatabase();

const firstPage = { page: 1, limit: 25 };

test("SLUICE_TOKEN acts as the owner, who is created if missing, for as long as it is set", async () => {
  const token = "a-token-for-headless-use";
  vi.stubEnv("SLUICE_TOKEN", token);
  forgetSettings();
  expect(await actorOfToken(token)).toMatchObject({ role: "owner" });

  vi.unstubAllEnvs();
  forgetSettings();
  expect(await actorOfToken(token)).toBeUndefined();
});

test("a token works until it is revoked, and is never stored", async () => {
  const owner = await ensureOwner();
  const { id, token } = await createToken(owner, { name: "Nightly" });

  expect(await actorOfToken(token)).toEqual(owner);
  expect((await listTokens(owner, firstPage)).tokens).toMatchObject([
    { name: "Nightly", lastUsedAt: expect.any(Date) },
  ]);
  expect(JSON.stringify(await db().apiToken.findMany())).not.toContain(token);

  await revokeToken(owner, id);
  expect(await actorOfToken(token)).toBeUndefined();
});

test("one user neither sees nor revokes another's token", async () => {
  const { id } = await createToken(await ensureOwner(), { name: "Private" });
  const member = await db().user.create({ data: { id: "usr_member", name: "Member", email: "member@localhost" } });

  expect((await listTokens(member, firstPage)).tokens).toEqual([]);
  await expect(revokeToken(member, id)).rejects.toMatchObject({ code: "not_found" });
});

const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

async function post(bearer, body) {
  const init = { method: "POST", headers: { authorization: `Bearer ${bearer}` }, body: JSON.stringify(body) };
  const response = await POST(new Request("http://localhost/api/v1/tokens", init));
  return { status: response.status, ...(await response.json()) };
}

test.each(["app_id", "expires_at"])("%s is refused, and does not give a token with no limit", async (key) => {
  const { token } = await createToken(await ensureOwner(), { name: "Script" });
  expect(await post(token, { name: "New", [key]: inHours(1) })).toMatchObject({
    status: 422,
    error: { message: expect.stringContaining(key) },
  });
});

test("an expired token gets a 401 that says when it expired", async () => {
  const expiresAt = new Date(Date.now() - 1);
  const { token } = await createToken(await ensureOwner(), { name: "Old", expiresAt });
  expect(await post(token, { name: "New" })).toMatchObject({
    status: 401,
    error: { message: expect.stringContaining(`expired at ${expiresAt.toISOString()}`) },
  });
});

test("a token makes none that outlasts it, by expiry or by revocation", async () => {
  const owner = await ensureOwner();
  const expiresAt = inHours(2);
  const parent = await createToken(owner, { name: "Parent", expiresAt: new Date(expiresAt) });
  expect(await post(parent.token, { name: "Later", expiresAt: inHours(3) })).toMatchObject({ status: 403 });
  const child = await post(parent.token, { name: "Child", expiresAt: null });
  expect(child).toMatchObject({ status: 201, expiresAt });
  const grandchild = await post(child.token, { name: "Sooner", expiresAt: inHours(1) });
  expect(await actorOfToken(grandchild.token)).toEqual(owner);

  await revokeToken(owner, parent.id);
  expect(await actorOfToken(grandchild.token)).toBeUndefined();
});

test.each(["2020-01-01T00:00:00Z", "2999-01-01", "2999-01-01T00:00:00", "soon", 5])(
  "%j is no expiry",
  async (expiresAt) => {
    const { token } = await createToken(await ensureOwner(), { name: "Maker" });
    expect(await post(token, { name: "Odd", expiresAt })).toMatchObject({ status: 422 });
  },
);
