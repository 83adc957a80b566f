"use server";

import { serverAction } from "@/app/server-action";
import { approveMachine } from "@/lib/services/machines/machines";
import { signInRequest } from "@/lib/services/machines/schemas";

export const approveMachineAction = serverAction(signInRequest, approveMachine);
