import { beforeAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { limits } from "@/lib/core/limits";
import { searchKnowledge } from "@/lib/store/apps/knowledge";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { saveApp } from "./apps";
import { deleteKnowledge, listKnowledge, uploadKnowledge } from "./knowledge";

useDatabase();
const owner = { id: "user", email: "owner@example.com", role: "owner" };
const upload = (text, name = "FAQ.MD") => uploadKnowledge(owner, "shop", { collection: "help", name, text });
const search = async (query) => (await searchKnowledge({ appId: "shop", query, limit: 5 })).map(({ text }) => text);
const save = (...middleware) => {
  const agents = [{ id: "main", brain: { provider: "demo" } }];
  return saveApp(owner, {
    yaml: stringify({ app: { app_id: "shop", name: "Shop" }, agents, runtime: { middleware } }),
  });
};
beforeAll(() => save({ name: "rag_inject" }));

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

test("a passage carries the headings that it stands under", async () => {
  const script = "```sh\n# not a heading\nrequest-days\n```";
  await upload(`Handbook\n===\n## Parental leave\n### Duration\nSixteen weeks.\n## Holidays\n${script}\n## Parking`);
  expect(await search("parental")).toEqual(["# Handbook\n## Parental leave\n### Duration\n\nSixteen weeks."]);
  expect(await search("holidays")).toEqual([`# Handbook\n## Holidays\n\n${script}`]);
  expect(await search("parking")).toEqual(["# Handbook\n## Parking"]);
});

test.each([
  ["育児休暇は何週間ですか？", ["育児休暇は十六週間です。"]],
  ["猫を連れて行けますか", ["事務所に猫がいます。"]],
  ["vpn", ["社外ではVPNを使います。"]],
  ["cafe", ["Le café est gratuit."]],
  ["天気はどうですか", []],
])("%s finds its passage and no other", async (question, bodies) => {
  await upload(
    "# 1\n育児休暇は十六週間です。\n# 2\n事務所に猫がいます。\n# 3\n社外ではVPNを使います。\n# 4\nLe café est gratuit.",
  );
  expect((await search(question)).map((text) => text.split("\n\n")[1])).toEqual(bodies);
});

test("a file that was split by the first rules is split again, once", async () => {
  await db().knowledgeFile.create({ data: { id: "old", appId: "shop", collection: "help", name: "old.md", bytes: 1 } });
  await db().$executeRaw`
    INSERT INTO knowledge_passages SELECT 'old', position, text, to_tsvector('english', text)
    FROM unnest(${["## Sabbatical", "### Length\n\n最長で半年です。"]}::text[]) WITH ORDINALITY AS old (text, position)`;
  const found = ["## Sabbatical\n### Length\n\n最長で半年です。"];
  expect(await Promise.all([search("sabbatical"), search("半年")])).toEqual([found, found]);
});

test.each([
  [[], "no `rag_inject`"],
  [[{ name: "rag_inject", enabled: false }], "turned off"],
  [[{ name: "rag_inject", collection: "legal" }], "only `legal`"],
])("an upload that the app can't use gets a warning: %j", async (middleware, warning) => {
  await save(...middleware);
  expect((await upload("Teapots only.")).warning).toContain(warning);
  await save({ name: "rag_inject", collection: "help" });
  expect((await listKnowledge(owner, "shop", { page: 1, limit: 1 })).files).toMatchObject([{ warning: null }]);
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
