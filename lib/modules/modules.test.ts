import { expect, test } from "vitest";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { adapterOf, loadAdapter } from "./channels/adapters";
import { loadModule, moduleImplementations } from "./modules";

const idsOf = (tools) => tools.map(({ id }) => id).sort();

test.each(moduleDeclarations)("the $id module has code for the tools that it declares, and no others", (declared) => {
  const { tools } = moduleImplementations.find(({ id }) => id === declared.id);
  expect(idsOf(tools)).toEqual(idsOf(declared.tools));
});

test("a module is refused if its file, or the code of one of its tools, is missing", async () => {
  await expect(loadModule({ id: "clock", tools: [] })).rejects.toThrow(
    "Could not load lib/modules/clock/implementation.ts. Create it,",
  );
  await expect(loadModule({ id: "web", tools: [{ id: "web.fetch" }, { id: "web.search" }] })).rejects.toThrow(
    "lib/modules/web/implementation.ts doesn't match its declaration. Add web.search.",
  );
});

test("a channel adapter is refused if its file, or an export that it declares, is missing", async () => {
  const both = { sending: { settings: [], needsOneOf: [] }, inboundCheck: () => undefined };
  await expect(loadAdapter("pager", both)).rejects.toThrow("Could not load lib/modules/channels/pager/adapter.ts");
  await expect(loadAdapter("log", both)).rejects.toThrow(
    "lib/modules/channels/log/adapter.ts doesn't match its declaration. Add the export `receiver`.",
  );
});

test.each(["cron", "discord", "constructor", "../web"])("the adapter name %s has no code", (adapter) => {
  expect(adapterOf({ adapter })).toEqual({});
});
