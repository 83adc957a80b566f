"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { createToken, newToken, revokeToken } from "@/lib/services/accounts/tokens";

export const createTokenAction = serverAction(newToken, createToken);
export const revokeTokenAction = serverAction(z.string(), revokeToken);
