import { expect, test, vi } from "vitest";
import { forgetSettings } from "@/lib/host/settings";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { ensureOwner } from "./owner";
import { actorOfToken, createToken, listTokens, revokeToken } from "./tokens";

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
