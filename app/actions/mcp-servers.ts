"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { testServer } from "@/lib/services/apps/mcp-servers";

export const testServerAction = serverAction(
  z.object({ appId: z.string(), yaml: z.string(), serverId: z.string() }),
  testServer,
);
