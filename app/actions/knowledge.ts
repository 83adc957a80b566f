"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { deleteKnowledge, uploadKnowledge } from "@/lib/services/apps/knowledge";

export const addKnowledgeFileAction = serverAction(
  z.object({ appId: z.string(), collection: z.string(), name: z.string(), text: z.string() }),
  (actor, { appId, ...file }) => uploadKnowledge(actor, appId, file),
);

export const deleteKnowledgeFileAction = serverAction(
  z.object({ appId: z.string(), id: z.string() }),
  (actor, { appId, id }) => deleteKnowledge(actor, appId, id),
);
