import { LRUCache } from "lru-cache";
import type { App } from "@/lib/core/spec/app";
import { counted } from "@/lib/core/text";
import { tellUser } from "@/lib/modules/contact/tell-user";
import { db } from "@/lib/store/db";
import { findApprovers } from "@/lib/store/inbox/approvers";
import { tokensSpent } from "@/lib/store/usage/tokens";

const warningShare = 0.8;
const dayMs = 86_400_000;

/** One of an app's two limits, as it stands today. */
interface LimitUsage {
  app: App["app"];
  key: keyof App["runtime"]["budget"];
  /** Set for the limit of each user. */
  userId?: string;
  limit: number;
  spent: number;
  /** The date in UTC. */
  day: string;
}

/** The warnings that are known to be stored. It only saves queries, since a notification's key is what makes it unique. */
const warned = new LRUCache<string, true>({ max: 10_000 });

export function hasBudget({ runtime: { budget } }: App): boolean {
  return budget.tokens_per_day !== undefined || budget.tokens_per_user_per_day !== undefined;
}

/** Warns about each of the app's limits that has reached 80%. If one is used up, returns the message that says so. */
export async function reviewBudget({ app, runtime: { budget } }: App, userId: string): Promise<string | undefined> {
  const day = new Date().toISOString().slice(0, 10);
  const { byApp, byUser } = await tokensSpent(app.app_id, userId, day);
  const usages = (
    [
      { key: "tokens_per_day", spent: byApp },
      { key: "tokens_per_user_per_day", spent: byUser, userId },
    ] as const
  ).flatMap((each): LimitUsage[] => {
    const limit = budget[each.key];
    return limit === undefined ? [] : [{ ...each, app, limit, day }];
  });

  for (const usage of usages) if (usage.spent >= usage.limit * warningShare) await warnOnce(usage);
  const usedUp = usages.find(({ spent, limit }) => spent >= limit);
  return usedUp && `${amountUsed(usedUp)} It resets ${whenReset(day)}. ${howToRaise(usedUp)}`;
}

/** Admins are warned about the app's limit, and a user about their own. A limit that has been changed warns again. */
async function warnOnce(usage: LimitUsage): Promise<void> {
  const { app, key: name, userId, limit, day } = usage;
  const key = ["budget", app.app_id, day, name, limit, userId].join("/");
  if (warned.has(key)) return;
  const title = userId
    ? `You have reached 80% of today's token budget in ${app.name}`
    : `${app.name} has reached 80% of today's token budget`;
  const message = `${amountUsed(usage)} Once it is used up, turns fail until 00:00 UTC. ${howToRaise(usage)}`;
  await db().$transaction(async (tx) => {
    // In a fixed order, so that two workers that warn at once can't deadlock.
    for (const id of userId ? [userId] : (await findApprovers(tx, "admins")).sort()) {
      await tellUser(tx, { userId: id, key: `${key}/${id}`, level: "warning", title, message });
    }
  });
  warned.set(key, true);
}

function amountUsed({ app, userId, spent, limit }: LimitUsage): string {
  const amount = `${spent.toLocaleString("en")} of ${limit.toLocaleString("en")} tokens`;
  return userId
    ? `You have used ${amount} in your daily budget for ${app.name}.`
    : `${app.name} has used ${amount} in its daily budget.`;
}

function howToRaise({ key }: LimitUsage): string {
  return `An admin can raise runtime.budget.${key} in the app.`;
}

/** It names the date, since the message stays in the chat. */
function whenReset(day: string): string {
  const reset = new Date(Date.parse(day) + dayMs);
  const minutes = Math.max(1, Math.ceil((reset.getTime() - Date.now()) / 60_000));
  const wait = minutes < 120 ? counted(minutes, "minute") : `about ${Math.round(minutes / 60)} hours`;
  return `at 00:00 UTC on ${reset.toISOString().slice(0, 10)}, in ${wait}`;
}
