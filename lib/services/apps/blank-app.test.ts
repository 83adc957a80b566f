import { beforeAll, expect, test } from "vitest";
import { ensureOwner } from "@/lib/services/accounts/owner";
import { useDatabase } from "@/test/database";
import { deleteApp, getApp, saveApp } from "./apps";
import { createBlankApp } from "./blank-app";

useDatabase();

let owner;
beforeAll(async () => {
  owner = await ensureOwner();
});

test.each([
  ["Café: front desk #1", "cafe-front-desk-1"],
  ["2030", "app-2030"],
  ["受付", "app"],
  ["New", "new-2"],
])("the name %s alone makes the app %s, with an agent and no problems", async (name, appId) => {
  expect(await createBlankApp(owner, name)).toEqual({ appId, version: 1, diagnostics: [] });
  expect(await getApp(owner, appId)).toMatchObject({ name, hasAgents: true });
});

test("a blank app never takes a deleted app's id, and a file that does starts at a later first version", async () => {
  await createBlankApp(owner, "Desk");
  const { yaml, firstVersion } = await getApp(owner, "desk");
  await deleteApp(owner, "desk");
  expect(await createBlankApp(owner, "Desk")).toMatchObject({ appId: "desk-2" });

  await saveApp(owner, { yaml });
  await saveApp(owner, { yaml });
  expect([firstVersion, (await getApp(owner, "desk")).firstVersion]).toEqual([1, 2]);
});
