import { expect, test } from "vitest";
import { limits } from "@/lib/core/limits";
import { createSession } from "@/lib/services/chats/sessions";
import { saveCredential } from "@/lib/services/settings/credentials";
import { findEntries } from "@/lib/store/audit/entries";
import { db } from "@/lib/store/db";
import { readEvents, serverStream } from "@/lib/store/log/streams";
import { bash, chatWith, eventually, useSluice } from "@/test/chat";
import { addUser, cookieOf } from "@/test/team";
import { actorOfBrowser, browserSessionId } from "./auth";
import { readPasswordLink, redeemPasswordLink } from "./password-links";
import { tryPassword } from "./password-tries";
import { changePassword, signIn } from "./passwords";
import { changeRole, createResetLink, invitation, inviteUser, removeUser } from "./team";
import { actorOfToken, createToken } from "./tokens";

const sluice = useSluice();
const password = "a long passphrase";

const tokenOf = ({ link }) => link.split("/").at(-1);
const invite = (email, role = "member", by = sluice.owner) => inviteUser(by, invitation.parse({ email, role }));
const join = async (made, chosen = password) =>
  cookieOf(await redeemPasswordLink({ token: tokenOf(made), password: chosen }, new Headers()));
const signInWith = async (email, typed) => cookieOf(await signIn({ email, password: typed }, new Headers()));
const whoIs = (cookie) => actorOfBrowser(new Headers({ cookie }));

test("an invited person chooses a password once, and then signs in with it", async () => {
  const made = await invite(" Joiner@Example.com ");
  await expect(join(made, "short")).rejects.toThrow("10 to 128 characters");
  const tries = await Promise.allSettled([join(made), join(made)]);
  expect(tries.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

  const email = "joiner@example.com";
  expect(await whoIs(await signInWith(email, password))).toEqual({ id: made.id, email, role: "member" });
  await expect(invite(email)).rejects.toMatchObject({ code: "conflict" });
  expect(JSON.stringify(await db().account.findMany())).not.toContain(password);
});

test("a link is stored as a hash, and ends when it is replaced or expires", async () => {
  const first = await invite("late@example.com");
  const second = await createResetLink(sluice.owner, first.id);
  expect(JSON.stringify(await db().passwordLink.findMany())).not.toContain(tokenOf(second));
  expect(await readPasswordLink(tokenOf(first))).toBeUndefined();
  expect(await readPasswordLink(tokenOf(second))).toMatchObject({ isInvitation: true });

  await db().passwordLink.update({ where: { userId: first.id }, data: { expiresAt: new Date(0) } });
  await expect(join(second)).rejects.toThrow("Ask an admin for a new one");
});

test("a link is worth no more than its maker's present rights", async () => {
  const admin = await addUser(sluice.owner, "maker@example.com", "admin");
  const promoted = await invite("promoted@example.com", "member", admin);
  const orphaned = await invite("orphaned@example.com", "member", admin);
  await changeRole(sluice.owner, { id: promoted.id, role: "admin" });
  expect(await readPasswordLink(tokenOf(promoted))).toBeUndefined();
  await removeUser(sluice.owner, admin.id);
  expect(await readPasswordLink(tokenOf(orphaned))).toBeUndefined();
});

test("a reset link signs every other browser out", async () => {
  const user = await addUser(sluice.owner, "forgetful@example.com");
  const cookie = await join(await createResetLink(sluice.owner, user.id));
  expect(await whoIs(user.cookie)).toBeUndefined();
  expect(await whoIs(cookie)).toMatchObject({ id: user.id });
});

test("changing a password needs the current one, and keeps only this browser signed in", async () => {
  const { owner } = sluice;
  await changePassword(owner, { current: "", password });
  const [here, there] = await Promise.all([signInWith(owner.email, password), signInWith(owner.email, password)]);
  const change = async (current) =>
    changePassword(owner, { current, password: "another one" }, await browserSessionId(new Headers({ cookie: here })));

  await expect(change("a guess")).rejects.toThrow("current password is wrong");
  await change(password);
  expect([await whoIs(here), await whoIs(there)]).toEqual([owner, undefined]);
  const from = new Date().toISOString();
  for (const email of ["nobody@example.com", owner.email]) {
    await expect(signInWith(email, password)).rejects.toThrow("That email address or password is wrong.");
  }
  await eventually(() => findEntries({ kind: "sign_in", from }, 5)).toMatchObject([
    { user: owner.email, outcome: "refused", error: "The password was wrong." },
  ]);
});

test.each([
  ["an email address", limits.wrongPasswords.perEmail, (n) => ({ email: "target@example.com", client: `10.0.0.${n}` })],
  ["a client", limits.wrongPasswords.perClient, (n) => ({ email: `${n}@example.com`, client: "10.0.1.1" })],
])("%s gets %i wrong passwords, even all at once, and then has to wait", async (_, most, who) => {
  const tries = await Promise.allSettled(
    Array.from({ length: most + 5 }, (_, n) => tryPassword(who(n), async () => false)),
  );
  expect(tries.filter(({ status }) => status === "fulfilled")).toHaveLength(most);
  await expect(tryPassword(who(99), async () => true)).rejects.toMatchObject({ code: "rate_limited" });

  await db().passwordTries.updateMany({ data: { endsAt: new Date(0) } });
  expect(await tryPassword(who(99), async () => true)).toBe(true);
});

test("an admin manages members, only the owner manages admins, and nobody manages the owner", async () => {
  const { owner } = sluice;
  const admin = await addUser(owner, "admin@example.com", "admin");
  const peer = await addUser(owner, "peer@example.com", "admin");
  const member = await invite("member@example.com", "member", admin);
  for (const deed of [
    () => invite("ally@example.com", "admin", admin),
    () => changeRole(admin, { id: member.id, role: "admin" }),
    () => changeRole(admin, { id: peer.id, role: "member" }),
    () => createResetLink(admin, peer.id),
    () => createResetLink(admin, owner.id),
    () => removeUser(admin, peer.id),
    () => removeUser(owner, owner.id),
  ]) {
    await expect(deed()).rejects.toMatchObject({ code: "forbidden" });
  }
  await changeRole(owner, { id: peer.id, role: "member" });
  expect(await whoIs(peer.cookie)).toMatchObject({ role: "member" });
});

test("removing someone closes every way in, stops their turn, and is on the record", async () => {
  const user = await addUser(sluice.owner, "leaver@example.com");
  const { token } = await createToken(user, { name: "script" });
  await saveCredential(user, { name: "mine", scope: "per_user", apiKey: "key" });
  const appId = await sluice.app({ capabilities: { approve: [{ module: "shell" }] } });
  const chat = chatWith((await createSession(user, { appId })).id, appId, { owner: user });
  sluice.model.script(bash("true"));
  expect(await chat.say()).toMatchObject({ status: "waiting" });

  await removeUser(sluice.owner, user.id);
  expect([await whoIs(user.cookie), await actorOfToken(token)]).toEqual([undefined, undefined]);
  expect(await db().credential.count({ where: { userId: user.id } })).toBe(0);
  await eventually(() => chat.events("turn.ended")).toMatchObject([{ status: "cancelled" }]);

  expect(await invite(user.email)).toMatchObject({ id: user.id });
  const changes = (await readEvents(db(), serverStream, { limit: 1000 })).filter(({ data }) => data.id === user.id);
  expect(changes.map(({ data }) => data.deed)).toEqual(["invited as member", "removed", "invited as member"]);
});
