"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { auditSettingsChange, changeAuditSettings, eraseKeptEntries } from "@/lib/services/audit/deleted-chats";
import { entryPlace } from "@/lib/services/audit/entries";
import { retryAction } from "@/lib/services/audit/failed-actions";

export const changeAuditSettingsAction = serverAction(auditSettingsChange, changeAuditSettings);
export const eraseKeptEntriesAction = serverAction(z.string(), eraseKeptEntries);
export const retryHookAction = serverAction(entryPlace, retryAction);
