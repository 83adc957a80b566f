import { expect, test } from "vitest";
import { findEntries } from "@/lib/store/audit/entries";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { actorOfBrowser, redeemLoginLink, signInAs, signOut } from "./auth";
import { createLoginLink, ensureOwner } from "./owner";

useDatabase();

const open = (link) => redeemLoginLink(link.split("/").at(-1), new Headers());
const browserWith = (cookies) => new Headers({ cookie: cookies.map((line) => line.split(";")[0]).join("; ") });

test("processes that start together make one owner", async () => {
  await Promise.all([ensureOwner(), ensureOwner(), ensureOwner()]);
  expect(await db().user.findMany()).toMatchObject([{ email: "owner@localhost", role: "owner" }]);
});

test("a link signs the owner in, with a cookie named for the port that scripts can't read", async () => {
  const cookies = await open(await createLoginLink());
  expect(await actorOfBrowser(browserWith(cookies))).toEqual(await ensureOwner());
  expect(cookies[0]).toMatch(/^sluice-3000\..*HttpOnly/);
});

test("a link works once, even when it is opened several times at once", async () => {
  const link = await createLoginLink();
  const answers = await Promise.all([open(link), open(link), open(link), open(link)]);
  expect(answers.filter(Boolean)).toHaveLength(1);
});

test("each sign-in is an audit entry that says how it was done", async () => {
  const { id } = await ensureOwner();
  await open(await createLoginLink());
  await signInAs(id, new Headers());
  expect(await findEntries({ kind: "sign_in", user: id }, 2)).toMatchObject([
    { user: "owner@localhost", text: "with a password" },
    { user: "owner@localhost", text: "with a one-time link" },
  ]);
});

test("an expired link signs nobody in", async () => {
  const link = await createLoginLink();
  await db().verification.updateMany({ data: { expiresAt: new Date(Date.now() - 1000) } });
  expect(await open(link)).toBeUndefined();
});

test("the database does not hold what a link needs", async () => {
  const link = await createLoginLink();
  expect(JSON.stringify(await db().verification.findMany())).not.toContain(link.split("/").at(-1));
});

test("after signing out, the old cookie is worth nothing", async () => {
  const browser = browserWith(await open(await createLoginLink()));
  await signOut(browser);
  expect(await actorOfBrowser(browser)).toBeUndefined();
});
