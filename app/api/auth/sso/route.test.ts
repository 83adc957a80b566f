import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { GET as callback } from "@/app/api/auth/callback/oidc/route";
import { forgetSettings, settings } from "@/lib/host/settings";
import { actorOfBrowser } from "@/lib/services/accounts/auth";
import { findOwner } from "@/lib/services/accounts/owner";
import { readPasswordLink, redeemPasswordLink } from "@/lib/services/accounts/password-links";
import { changePassword, signIn } from "@/lib/services/accounts/passwords";
import { createResetLink, inviteUser, removeUser } from "@/lib/services/accounts/team";
import { findEntries } from "@/lib/store/audit/entries";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { startOidcProvider } from "@/test/oidc-provider";
import { cookieOf } from "@/test/team";
import { GET as start } from "./route";

useDatabase();

let idp;
function configure(more = {}) {
  const own = { SLUICE_OIDC_DOMAINS: "Corp.example, @work.example", SLUICE_OWNER_EMAIL: "boss@corp.example" };
  for (const [name, value] of Object.entries({ ...idp.settings, ...own, ...more })) vi.stubEnv(name, value);
  forgetSettings();
}
beforeAll(async () => {
  idp = await startOidcProvider(settings().publicUrl);
});
beforeEach(() => {
  Object.assign(idp, { isDown: false, inIdToken: ["email", "email_verified"] });
  configure();
});
afterAll(() => idp.close());

const verified = (email, sub = email) => ({ sub, email, email_verified: true });

/** Follows redirects as a new browser would, up to the point where the provider sends it back. */
async function visitProvider(person, query = "") {
  idp.person = person;
  let response = await start(new Request(`${settings().publicUrl}/api/auth/sso${query}`));
  const cookie = cookieOf(response.headers.getSetCookie());
  const theirs = [];
  while (response.headers.get("location").match(/^(\/interaction|http.*\/auth[?/](?!callback))/)) {
    const url = new URL(response.headers.get("location"), idp.settings.SLUICE_OIDC_ISSUER);
    response = await fetch(url, { redirect: "manual", headers: { cookie: cookieOf(theirs) } });
    theirs.unshift(...response.headers.getSetCookie());
  }
  return { url: response.headers.get("location"), cookie };
}

async function comeBack({ url, cookie }) {
  const { headers } = await callback(new Request(url, { headers: { cookie } }));
  const actor = await actorOfBrowser(new Headers({ cookie: cookieOf(headers.getSetCookie()) }));
  const location = headers.get("location");
  return { actor, location, error: new URL(location, url).searchParams.get("error") };
}

const signOn = async (person, query) => comeBack(await visitProvider(person, query));

test("on a server with no owner yet, the first to join is a member, and the owner's address stays the owner's", async () => {
  expect((await signOn(verified("first@corp.example"))).actor).toMatchObject({ role: "member" });
  expect((await signOn(verified("boss@corp.example"))).actor).toEqual(await findOwner());
});

test("a verified address joins once, returns to its page, is audited, and leaves no provider's token behind", async () => {
  const { actor, location } = await signOn(verified("Ann@CORP.example"), "?next=/apps%3Fpage%3D2");
  expect([actor, location]).toMatchObject([{ email: "ann@corp.example", role: "member" }, "/apps?page=2"]);
  expect(await signOn(verified("Ann@CORP.example"), "?next=//elsewhere.example")).toMatchObject({
    actor,
    location: "/",
  });

  const signIns = await findEntries({ kind: "sign_in", user: actor.id }, 5);
  expect(signIns.map(({ text }) => text)).toEqual(Array(2).fill(expect.stringContaining("single sign-on")));
  expect(await db().account.findMany({ where: { userId: actor.id } })).toMatchObject([
    { accessToken: null, idToken: null },
  ]);
});

test.each([
  ["in the string true", { email_verified: "true" }, ["email", "email_verified"]],
  ["only in userinfo", {}, []],
  ["in userinfo, beside an ID token that has only the address", {}, ["email"]],
])("an address may be verified %s", async (_, claims, inIdToken) => {
  idp.inIdToken = inIdToken;
  const email = `b${inIdToken.length}@work.example`;
  expect((await signOn({ ...verified(email), ...claims })).actor).toMatchObject({ email });
});

test.each([
  [{ email_verified: false }, "unverified"],
  [{ email_verified: "false" }, "unverified"],
  [{ email_verified: undefined }, "unverified"],
  [{ email: "boss@corp.example", email_verified: false }, "account_not_linked"],
  [{ email: undefined }, "email_not_found"],
  [{ email: "x@eu.corp.example" }, "domain"],
  [{ email: "x@notcorp.example" }, "domain"],
  [{ email: "x@corp.example.net" }, "domain"],
  [{ email: "x@corp.example@other.example" }, "domain"],
  [{ email: "x@wor\u212A.example" }, "domain"],
])("%j is refused as %s, and adds no user", async (claims, error) => {
  const before = await db().user.count();
  expect(await signOn({ ...verified("x@corp.example"), ...claims })).toMatchObject({ actor: undefined, error });
  expect(await db().user.count()).toBe(before);
});

test("a member is checked again at each sign-in, and their address does not pass to another account", async () => {
  await signOn(verified("cy@work.example"));
  expect((await signOn(verified("cy@work.example", "a newcomer"))).error).toBe("other_account");
  configure({ SLUICE_OIDC_DOMAINS: "corp.example" });
  expect((await signOn(verified("cy@work.example"))).error).toBe("domain");
});

test("signing on accepts an invitation with its role, and a removed user needs a new one", async () => {
  const owner = await findOwner();
  const email = "di@corp.example";
  const { id, link } = await inviteUser(owner, { email, role: "admin" });
  expect((await signOn(verified(email))).actor).toEqual({ id, email, role: "admin" });
  expect(await readPasswordLink(link.split("/").at(-1))).toBeUndefined();

  await removeUser(owner, id);
  expect(await signOn(verified(email))).toMatchObject({ actor: undefined, error: "removed" });
  expect(await findEntries({ kind: "sign_in", user: id }, 1)).toMatchObject([
    { outcome: "refused", text: "through single sign-on", error: "They were removed from the team." },
  ]);
  await inviteUser(owner, { email, role: "member" });
  expect((await signOn(verified(email))).actor).toEqual({ id, email, role: "member" });
});

test("only an admin's link gives a member a password, and both ways in then work", async () => {
  const [email, password] = ["ed@corp.example", "a long passphrase"];
  const { actor } = await signOn(verified(email));
  await expect(changePassword(actor, { current: "", password })).rejects.toMatchObject({ code: "forbidden" });

  const { link } = await createResetLink(await findOwner(), actor.id);
  await redeemPasswordLink({ token: link.split("/").at(-1), password }, new Headers());
  expect(await signIn({ email, password }, new Headers())).not.toEqual([]);
  expect((await signOn(verified(email, "a newcomer"))).error).toBe("other_account");
  expect((await signOn(verified(email))).actor).toEqual(actor);
});

test("an answer works once, in the browser that asked for it, and a refusal at the provider is passed on", async () => {
  const answer = await visitProvider(verified("fay@corp.example"));
  expect((await comeBack({ ...answer, cookie: "" })).error).toBe("state_mismatch");
  expect((await comeBack(answer)).actor).toBeDefined();
  expect(await comeBack(answer)).toMatchObject({ actor: undefined, error: "invalid_code" });
  expect((await signOn(undefined)).error).toBe("access_denied");
});

test("a provider that is down sends the browser back to the sign-in page, until it is up again", async () => {
  const answer = await visitProvider(verified("gus@corp.example"));
  idp.isDown = true;
  expect((await visitProvider(idp.person, "?next=/apps")).url).toBe("/login?next=%2Fapps&error=unreachable");
  expect((await comeBack(answer)).error).toBe("unreachable");
  idp.isDown = false;
  expect((await signOn(idp.person)).actor).toBeDefined();
});
