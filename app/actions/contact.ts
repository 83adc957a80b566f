"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { contactTests, providerKinds } from "@/lib/core/contact";
import { saveContact, sendTest } from "@/lib/services/settings/contact";
import { deleteProvider, saveProvider } from "@/lib/services/settings/contact-providers";

// The services validate the forms themselves.
const form = z.record(z.string(), z.string());
const kind = z.enum(providerKinds);

export const saveContactAction = serverAction(form, saveContact);
export const sendTestAction = serverAction(z.enum(contactTests), sendTest);
export const saveProviderAction = serverAction(z.object({ kind, form }), saveProvider);
export const deleteProviderAction = serverAction(kind, deleteProvider);
