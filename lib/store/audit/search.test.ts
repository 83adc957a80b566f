import { beforeAll, expect, test } from "vitest";
import { StreamState } from "@/lib/core/events/stream-state";
import { db } from "@/lib/store/db";
import { append, createStream, prepare } from "@/lib/store/log/streams";
import { verifyChain } from "@/lib/store/log/verify";
import { useDatabase } from "@/test/database";
import { findEntries } from "./entries";

useDatabase();

const longRun = `${"あいうえお".repeat(9)}北海道です`;
const texts = ["rm -rf build", "rm rfc.txt", "make && make install", "Le Café Noël", "今日は東京でVPNを使う", longRun];

/** The terms of version 1: lower-case words, cut at 40 characters. */
const firstTerms = (text) =>
  [...new Set(text.toLowerCase().match(/[\p{L}\p{M}\p{N}]{1,40}/gu))].filter((word) => !word.includes("北海道")).sort();

beforeAll(async () => {
  for (const id of ["ses_old", "ses_new"]) {
    const first = { type: "session.created", data: { appId: "app", userId: "user" } };
    await db().$transaction((tx) => createStream(tx, { id, first }, async () => {}));
    const events = texts.map((reply) => {
      const ready = prepare({ type: "turn.ended", data: { status: "completed", reply } }, new StreamState());
      return id === "ses_new" ? ready : { ...ready, terms: firstTerms(reply).join(" ") };
    });
    await append(undefined, await db().stream.findUnique({ where: { id } }), events, "idle");
  }
});

const found = async (session, search) => (await findEntries({ session, search }, 10)).map(({ text }) => text);

test.each([
  ["rm -rf", "rm -rf build"],
  ["rfc.tx", "rm rfc.txt"],
  ["make && inst", "make && make install"],
  ["noel cafe", "Le Café Noël"],
  ["CAFE\u0301", "Le Café Noël"],
  ["東京", "今日は東京でVPNを使う"],
  ["京", "今日は東京でVPNを使う"],
  ["ｖｐｎを使う", "今日は東京でVPNを使う"],
  ["北海道", longRun],
])("%s is found, in entries of either version", async (search, text) => {
  expect([await found("ses_old", search), await found("ses_new", search)]).toEqual([[text], [text]]);
});

test("signs alone find only entries that have them, and the log verifies", async () => {
  expect([await found("ses_old", "&&"), await found("ses_new", "&&")]).toEqual([[], ["make && make install"]]);
  expect([await found("ses_old", "京都"), await found("ses_new", "京都")]).toEqual([[], []]);
  expect(await verifyChain()).toMatchObject({ ok: true });
});
