import type { TaskList } from "graphile-worker";
import { startDueRun } from "@/lib/engine/runs/start-due-run";
import { mailNotification } from "@/lib/modules/contact/tell-user";
import { applyRetention } from "./retention";

/** Jobs other than a stream's wake-up. Each is short: it checks what is due and starts a stream for it. */
export const timedJobs: TaskList = { applyRetention, startDueRun, mailNotification };
