"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { type CredentialInput, deleteCredential, saveCredential } from "@/lib/services/settings/credentials";

// The service validates the form itself.
export const saveCredentialAction = serverAction(z.custom<CredentialInput>(), saveCredential);
export const deleteCredentialAction = serverAction(z.string(), deleteCredential);
