import { z } from "zod";
import { anyValue, field, valueMap } from "@/lib/core/spec/field";
import { declareModule, declareTool } from "./tool";

const name = z.string().min(1).max(200);
const key = field("Key", "The name of a value in the state.", name);
const channel = field("Channel", "The name of a group of resources.", name);
const id = field("Id", "Of a resource in its channel.", name);
const payload = field("Payload", "The resource's fields.", valueMap);
const patch = field("Patch", "Keys to set. Others keep their values.", valueMap);
const eventType = field("Type", "What kind of event it is.", name);
const countOutput = z.object({ count: field("Count", "How many entries this touched.", z.number()) });
const resource = z.object({ channel, id });

const reads = { risk: "low", effect: "none", internal: true } as const;
const writes = { ...reads, effect: "postgres" } as const;

export const setState = declareTool({
  ...writes,
  id: "preview.set_state",
  description: "Sets one value of the state.",
  input: z.object({ key, value: field("Value", "Any JSON value.", anyValue) }),
  output: z.object({ key }),
});

export const patchState = declareTool({
  ...writes,
  id: "preview.patch_state",
  description: "Sets several values of the state.",
  input: z.object({ patch }),
  output: countOutput,
});

export const getState = declareTool({
  ...reads,
  id: "preview.get_state",
  description: "Gives the state and every resource.",
  input: z.object({}),
  output: z.object({
    state: field("State", "Values by key.", valueMap),
    resources: field("Resources", "Payloads by channel, then by id.", z.record(z.string(), valueMap)),
  }),
});

export const clearPreview = declareTool({
  ...writes,
  id: "preview.clear",
  description: "Removes the state, the resources and the events.",
  input: z.object({}),
  output: countOutput,
});

export const emit = declareTool({
  ...writes,
  id: "preview.emit",
  description: "Adds an event. The latest 100 are kept.",
  input: z.object({ event_type: eventType, data: field("Data", "Any JSON value.", anyValue.default({})) }),
  output: z.object({ event_type: eventType }),
});

export const setResource = declareTool({
  ...writes,
  id: "preview.set_resource",
  description: "Creates or replaces a resource.",
  input: resource.extend({ payload }),
  output: resource,
});

export const patchResource = declareTool({
  ...writes,
  id: "preview.patch_resource",
  description: "Sets some fields of a resource, creating it if need be.",
  input: resource.extend({ patch }),
  output: resource.extend({ payload }),
});

export const deleteResource = declareTool({
  ...writes,
  id: "preview.delete_resource",
  description: "Removes a resource.",
  input: resource,
  output: countOutput,
});

export const listResources = declareTool({
  ...reads,
  id: "preview.list_resources",
  description: "Gives the resources of a channel.",
  input: z.object({ channel }),
  output: z.object({ channel, resources: field("Resources", "Payloads by id.", valueMap) }),
});

export const clearChannel = declareTool({
  ...writes,
  id: "preview.clear_channel",
  description: "Removes every resource of a channel.",
  input: z.object({ channel }),
  output: countOutput,
});

export const bulkSetResources = declareTool({
  ...writes,
  id: "preview.bulk_set_resources",
  description: "Creates or replaces many resources of a channel.",
  input: z.object({
    channel,
    items: field("Items", "Payloads by id.", z.record(name, valueMap)),
    replace: field("Replace", "Also remove the channel's other resources.", z.boolean().default(false)),
  }),
  output: countOutput,
});

export const preview = declareModule({
  id: "preview",
  description: "Live state, resources and events that hooks publish beside a chat. The model never sees these tools.",
  config: z.object({}),
  constraints: z.object({}),
  tools: [
    setState,
    patchState,
    getState,
    clearPreview,
    emit,
    setResource,
    patchResource,
    deleteResource,
    listResources,
    clearChannel,
    bulkSetResources,
  ],
});
