"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { cancelRun, rerun } from "@/lib/services/pipelines/runs";

export const cancelRunAction = serverAction(z.string(), cancelRun);
export const rerunAction = serverAction(z.string(), rerun);
