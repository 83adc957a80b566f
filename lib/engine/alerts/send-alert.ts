import { messageOf } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { settings } from "@/lib/host/settings";
import { postTo } from "@/lib/modules/channels/sender";
import { escapedForSlack } from "@/lib/modules/channels/slack/adapter";
import { mailServer } from "@/lib/modules/contact/mail";
import { withTimeout } from "@/lib/modules/net/http-request";
import { sendMail } from "@/lib/modules/net/send-mail";
import { claimAlert, failuresOf, markReported, shortestPauseSeconds } from "@/lib/store/alerts/unreported-failures";
import { db } from "@/lib/store/db";
import { findApprovers } from "@/lib/store/inbox/approvers";
import { addNotification } from "@/lib/store/inbox/notifications";
import { type Alert, writeAlert } from "./write-alert";

/** An attempt must end before the pause between alerts does, or another worker could send the same alert. */
const timeoutSeconds = shortestPauseSeconds - 5;

/**
 * Reports the hook actions and runs that have failed to `SLUICE_ALERT_URL`, if an alert is due. Sending one is neither
 * a hook nor a run, so its own failure leads to no other alert.
 */
export async function sendDueAlert(stopSignal: AbortSignal): Promise<void> {
  const { alertUrl } = settings();
  const claimed = alertUrl && (await claimAlert());
  if (!claimed) return;
  const groups = await failuresOf(claimed.id);
  if (groups.length > 0) {
    await withTimeout({ seconds: timeoutSeconds, signal: stopSignal, of: "The receiver" }, (signal) =>
      deliver(writeAlert(claimed.id, groups), new URL(alertUrl), signal),
    ).catch(async (error) => {
      if (!stopSignal.aborted) await tellAdmins(error);
      throw error;
    });
  }
  await markReported(claimed.id, { endPause: claimed.isRetry });
}

async function deliver(alert: Alert, url: URL, signal: AbortSignal): Promise<void> {
  const { id, subject, text } = alert;
  if (url.protocol === "mailto:") {
    const to = url.pathname.split(",");
    await sendMail({ ...(await mailServer(db())), to, subject, text, key: id, signal });
    return;
  }
  const body = JSON.stringify(url.hostname === "hooks.slack.com" ? { text: escapedForSlack(text) } : alert);
  const headers = [{ "content-type": "application/json", "idempotency-key": id }];
  await postTo({ url: url.href, method: "POST", headers, body, signal });
}

/**
 * Tells the admins that an alert failed: at most once a day, and only in the inbox, since mail may be what is broken.
 */
async function tellAdmins(error: unknown): Promise<void> {
  const day = new Date().toISOString().slice(0, 10);
  for (const userId of await findApprovers(db(), "admins")) {
    await addNotification(db(), {
      key: `alert/${day}/${userId}`,
      userId,
      level: "warning",
      title: "An alert could not be sent to SLUICE_ALERT_URL",
      message: `${messageOf(error)}\n\nSluice goes on trying for ${limits.alertDays} days.`,
    });
  }
}
