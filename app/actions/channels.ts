"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { resendDelivery } from "@/lib/services/channels/deliveries";

export const resendDeliveryAction = serverAction(
  z.object({ appId: z.string(), id: z.string() }),
  (actor, { appId, id }) => resendDelivery(actor, appId, id),
);
