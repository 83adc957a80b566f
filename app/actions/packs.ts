"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { checkPackDraft } from "@/lib/services/packs/check-pack";
import { deletePack } from "@/lib/services/packs/packs";
import { savePack } from "@/lib/services/packs/save-pack";
import { pushFiles, pushRequest } from "@/lib/services/push/push";

const text = z.object({ yaml: z.string(), name: z.string().optional() });
const draft = text.extend({ replaces: z.union([z.int(), z.literal("none")]).optional() });

export const savePackAction = serverAction(draft, savePack);
export const checkPackDraftAction = serverAction(text, checkPackDraft);
export const pushFilesAction = serverAction(pushRequest, pushFiles);
export const deletePackAction = serverAction(z.string(), deletePack);
