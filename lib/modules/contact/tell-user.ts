import type { JobHelpers } from "graphile-worker";
import { z } from "zod";
import { isSluiceError, messageOf } from "@/lib/core/errors";
import { settings } from "@/lib/host/settings";
import { type Db, db } from "@/lib/store/db";
import { addNotification, type NewNotification } from "@/lib/store/inbox/notifications";
import { isMailSetUp, mailUser } from "./mail";

type Notice = Pick<NewNotification, "userId" | "title" | "message" | "runId" | "key"> & {
  level?: NewNotification["level"];
};

/** With the job queue's backoff, this many attempts span about three and a half hours. */
const mailAttempts = 10;
const timeoutMs = 60_000;

/** Writes to the user's inbox and, where mail is set up, has the same mailed once `tx` has committed. */
export async function tellUser(tx: Db, { level = "error", ...notice }: Notice): Promise<void> {
  const id = await addNotification(tx, { ...notice, level });
  if (!id || !(await isMailSetUp(tx))) return;
  // One queue runs one job at a time, so an unresponsive mail server can't take up the slots that turns need.
  await tx.$executeRaw`
    SELECT graphile_worker.add_job(
      'mailNotification', ${JSON.stringify({ id })}::json, queue_name := 'mail', max_attempts := ${mailAttempts}::int)`;
}

/** The job that `tellUser` queues. It throws in order to be tried again, and says in the inbox when it gives up. */
export async function mailNotification(payload: unknown, { job, abortSignal }: JobHelpers): Promise<void> {
  const { id } = z.object({ id: z.string() }).parse(payload);
  const notification = await db().notification.findUnique({ where: { id } });
  if (!notification) return;
  const { userId, title, message, runId } = notification;
  const text = runId ? `${message}\n\n${settings().publicUrl}/runs/${runId}` : message;
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any([abortSignal, deadline]);
  try {
    await mailUser({ subject: title, text }, { db: db(), userId, key: id, signal });
  } catch (error) {
    const isTemporary = !isSluiceError(error) || error.code === "unavailable";
    if (isTemporary && job.attempts < job.max_attempts) throw error;
    await addNotification(db(), {
      key: `${id}/unmailed`,
      userId,
      level: "warning",
      title: `Could not mail you "${title}"`,
      message: deadline.aborted ? "The mail server gave no answer in a minute." : messageOf(error),
    });
  }
}
