"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { rerun } from "@/lib/services/pipelines/rerun";
import { cancelRun } from "@/lib/services/pipelines/runs";

export const cancelRunAction = serverAction(z.string(), cancelRun);
export const rerunAction = serverAction(z.string(), (actor, id) => rerun(actor, id));
export const rerunLatestAction = serverAction(z.string(), (actor, id) => rerun(actor, id, { version: "latest" }));
