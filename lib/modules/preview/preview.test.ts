import { expect, test } from "vitest";
import { eventsOf } from "@/lib/store/chats/preview-values";
import { db } from "@/lib/store/db";
import { useDatabase } from "@/test/database";
import { moduleSession } from "@/test/module-session";

useDatabase();

async function preview() {
  const { id, call } = await moduleSession();
  return { id, tool: async (action: string, params = {}) => (await call(`preview.${action}`, params)).data };
}

test("state keeps the type of each value until it is cleared", async () => {
  const { tool } = await preview();
  const patch = { none: null, off: false, digits: "12", odd: 'a\0"b\\', list: [0] };
  await tool("set_state", { key: "step", value: 1 });
  await tool("patch_state", { patch });
  await tool("patch_state", { patch: {} });

  expect(await tool("get_state")).toEqual({ state: { step: 1, ...patch }, resources: {} });
  await tool("clear");
  expect((await tool("get_state")).state).toEqual({});
});

test("resources are set, patched, replaced and removed by channel", async () => {
  const { tool } = await preview();
  const channel = "slides";
  await tool("set_resource", { channel: "notes", id: "a", payload: { kept: true } });
  await tool("set_resource", { channel, id: "a", payload: { title: "A" } });
  await Promise.all(["x", "y"].map((key) => tool("patch_resource", { channel, id: "a", patch: { [key]: 1 } })));
  expect((await tool("list_resources", { channel })).resources).toEqual({ a: { title: "A", x: 1, y: 1 } });

  await tool("bulk_set_resources", { channel, items: { b: {}, c: {} }, replace: true });
  await tool("delete_resource", { channel, id: "b" });
  expect((await tool("list_resources", { channel })).resources).toEqual({ c: {} });
  await tool("clear_channel", { channel });
  expect((await tool("get_state")).resources).toEqual({ notes: { a: { kept: true } } });
});

test("the latest 100 events are kept", async () => {
  const { id, tool } = await preview();
  for (let data = 1; data <= 102; data++) await tool("emit", { event_type: "tick", data });
  const events = await eventsOf(db(), id);
  expect([events.length, events[0]?.data, events.at(-1)?.data]).toEqual([100, 3, 102]);
});
