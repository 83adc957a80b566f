import { beforeAll, expect, test } from "vitest";
import { limits } from "@/lib/core/limits";
import { searchKnowledge } from "@/lib/store/apps/knowledge";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { deleteKnowledge, listKnowledge, uploadKnowledge } from "./knowledge";

useDatabase();
const owner = { id: "user", email: "owner@example.com", role: "owner" };
const upload = (text, name = "FAQ.MD") => uploadKnowledge(owner, "shop", { collection: "help", name, text });
const search = async (query) => (await searchKnowledge({ appId: "shop", query, limit: 5 })).map(({ text }) => text);
beforeAll(() => db().app.create({ data: { id: "shop", name: "Shop", version: 1 } }));

test("a file is split at its headings, replaced by name and deleted", async () => {
  await upload("\uFEFF# Refunds\r\n\r\nFive days.\r\n# Parcels\r\nTwo days.\r\n");
  expect(await search("refund")).toEqual(["# Refunds\n\nFive days."]);

  const file = await upload("Teapots only.");
  expect([await search("refund"), (await listKnowledge(owner, "shop", { page: 1, limit: 25 })).files]).toEqual([
    [],
    [file],
  ]);

  await expect(deleteKnowledge(owner, "blog", file.id)).rejects.toThrow("no such");
  await deleteKnowledge(owner, "shop", file.id);
  expect(await search("teapot")).toEqual([]);
});

test("a word at the end of one very long line is found", async () => {
  await upload(`${"filler words ".repeat(40_000)}${"🙂".repeat(2000)} zebra`);
  expect(await search("zebras")).toEqual([expect.stringMatching(/zebra$/)]);
});

test.each([
  ["scan.pdf", "text", "text or Markdown"],
  ["blank.txt", " \n", "is empty"],
  ["utf16.txt", "a\0b\0", "UTF-8"],
  ["huge.txt", "a".repeat(limits.knowledgeFileBytes + 1), "4 MiB"],
])("%s is refused", (name, text, message) => expect(upload(text, name)).rejects.toThrow(message));
