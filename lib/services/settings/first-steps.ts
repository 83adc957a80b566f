import { z } from "zod";
import { editorSteps, type FirstStep, firstSteps, type Guide } from "@/lib/core/first-steps";
import { defaultModel } from "@/lib/models/default-model";
import type { Actor } from "@/lib/services/accounts/actor";
import { findEntries } from "@/lib/store/audit/entries";
import { db } from "@/lib/store/db";
import { credentialsOf } from "@/lib/store/settings/credentials";

export const reportedStep = z.enum([...editorSteps, "dismissed"]);

/**
 * The state of the first-steps guide. Null once it is finished or dismissed, and for a member, who can't do its steps.
 */
export async function readGuide(actor: Actor): Promise<Guide | null> {
  if (actor.role === "member") return null;
  const recorded = (await db().firstStep.findMany({ where: { userId: actor.id } })).map(({ step }) => step);
  if (recorded.includes("dismissed") || firstSteps.every((step) => recorded.includes(step))) return null;

  const [fired] = await findEntries({ user: actor.id, kind: "hook" }, 1);
  const detected: Partial<Record<FirstStep, boolean>> = {
    run: fired !== undefined,
    change: (await db().appVersion.count({ where: { authorId: actor.id, version: { gt: 1 } } })) > 0,
    model: await hasRealModel(actor),
  };
  // Steps that are found to be done are stored too, or deleting a chat would bring back a guide that was finished long
  // ago.
  const fresh = firstSteps.filter((step) => detected[step] && !recorded.includes(step));
  if (fresh.length > 0) await recordFirstSteps(actor, ...fresh);

  const done = firstSteps.filter((step) => detected[step] || recorded.includes(step));
  if (done.length === firstSteps.length) return null;
  const app = fired?.appId && (await db().app.findFirst({ where: { id: fired.appId, deletedAt: null } }));
  const hookId = fired?.hooks?.[0];
  return { done, hook: app && hookId ? { appId: app.id, hookId } : undefined };
}

/** Records that a user has done these steps of the first-steps guide, or has dismissed it. */
export async function recordFirstSteps({ id: userId }: Actor, ...steps: (FirstStep | "dismissed")[]): Promise<void> {
  await db().firstStep.createMany({ data: steps.map((step) => ({ userId, step })), skipDuplicates: true });
}

async function hasRealModel(actor: Actor): Promise<boolean> {
  const chosen = await defaultModel.read();
  if (chosen && chosen.provider !== "demo") return true;
  return (await credentialsOf(actor.id)).some(({ provider }) => provider !== null);
}
