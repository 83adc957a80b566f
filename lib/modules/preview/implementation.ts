import {
  bulkSetResources,
  clearChannel,
  clearPreview,
  deleteResource,
  emit,
  getState,
  listResources,
  patchResource,
  patchState,
  preview,
  setResource,
  setState,
} from "@/lib/core/catalog/preview";
import { isObject } from "@/lib/core/json";
import { implementModule, implementTool } from "@/lib/modules/module";
import {
  addEvent,
  allValues,
  lockValues,
  removeEvents,
  removeValues,
  setValues,
  stateChannel,
  valuesIn,
} from "@/lib/store/chats/preview-values";

export const implementation = implementModule(preview, {
  tools: [
    implementTool(preview, setState, async ({ key, value }, { db, session }) => {
      await setValues(db, session.id, stateChannel, { [key]: value });
      return { data: { key } };
    }),
    implementTool(preview, patchState, async ({ patch }, { db, session }) => ({
      data: { count: await setValues(db, session.id, stateChannel, patch) },
    })),
    implementTool(preview, getState, async (_params, { db, session }) => ({ data: await allValues(db, session.id) })),
    implementTool(preview, clearPreview, async (_params, { db, session }) => ({
      data: { count: (await removeValues(db, session.id)) + (await removeEvents(db, session.id)) },
    })),
    implementTool(preview, emit, async ({ event_type, data }, { db, session }) => {
      await addEvent(db, session.id, event_type, data);
      return { data: { event_type } };
    }),
    implementTool(preview, setResource, async ({ channel, id, payload }, { db, session }) => {
      await setValues(db, session.id, channel, { [id]: payload });
      return { data: { channel, id } };
    }),
    implementTool(preview, patchResource, async ({ channel, id, patch }, { db, session }) => {
      await lockValues(db, session.id);
      const [old] = Object.values(await valuesIn(db, session.id, channel, id));
      const payload = { ...(isObject(old) && old), ...patch };
      await setValues(db, session.id, channel, { [id]: payload });
      return { data: { channel, id, payload } };
    }),
    implementTool(preview, deleteResource, async ({ channel, id }, { db, session }) => ({
      data: { count: await removeValues(db, session.id, channel, id) },
    })),
    implementTool(preview, listResources, async ({ channel }, { db, session }) => ({
      data: { channel, resources: await valuesIn(db, session.id, channel) },
    })),
    implementTool(preview, clearChannel, async ({ channel }, { db, session }) => ({
      data: { count: await removeValues(db, session.id, channel) },
    })),
    implementTool(preview, bulkSetResources, async ({ channel, items, replace }, { db, session }) => {
      if (replace) await removeValues(db, session.id, channel);
      return { data: { count: await setValues(db, session.id, channel, items) } };
    }),
  ],
});
