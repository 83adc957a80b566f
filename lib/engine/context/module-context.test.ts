import { expect, test } from "vitest";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { appSchema } from "@/lib/core/spec/app";
import { useDatabase } from "@/test/database";
import { moduleContext } from "./module-context";

useDatabase();

test.each(moduleDeclarations)("the $id module is given only the context that it lists", async ({ id, needs = [] }) => {
  const app = appSchema.parse({ app: { app_id: "notes", name: "Notes" }, tools: { modules: { [id]: {} } } });
  const secrets = { fillText: async (text) => text, fillBlock: async (block) => block };
  const given = await moduleContext(id, { app, secrets, agent: {}, origin: {}, tools: [], session: {} });

  expect(Object.keys(given).sort()).toEqual(["config", "constraints", "db", "session", ...needs].sort());
  expect(Object.values(given)).not.toContain(undefined);
});
