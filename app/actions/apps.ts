"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { deleteApp, saveApp } from "@/lib/services/apps/apps";
import { createBlankApp } from "@/lib/services/apps/blank-app";
import { checkDraft } from "@/lib/services/apps/check-draft";
import { startExample } from "@/lib/services/apps/examples";

const draft = z.object({
  yaml: z.string(),
  appId: z.string().optional(),
  replaces: z.union([z.int(), z.literal("none")]).optional(),
});

export const saveAppAction = serverAction(draft, saveApp);
export const createBlankAppAction = serverAction(z.string(), createBlankApp);
export const checkDraftAction = serverAction(z.object({ appId: z.string(), yaml: z.string() }), checkDraft);
export const deleteAppAction = serverAction(z.string(), deleteApp);
export const startExampleAction = serverAction(z.string(), startExample);
