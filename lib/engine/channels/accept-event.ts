import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { chatKeyOf, passesFilter } from "@/lib/core/rules/activation";
import { redactorOf } from "@/lib/core/secrets/redactor";
import type { App } from "@/lib/core/spec/app";
import type { ChannelProvider } from "@/lib/core/spec/channel";
import { stepsOf } from "@/lib/core/spec/hooks/hook";
import { Secrets } from "@/lib/engine/context/secrets";
import type { InboundEvent } from "@/lib/modules/channels/inbound";
import { prepareWorkdir } from "@/lib/modules/workdir";
import { currentVersion, type LoadedApp, loadApp } from "@/lib/store/apps/app-versions";
import { lockProvider } from "@/lib/store/channels/incoming-events";
import { channelOwnerOf } from "@/lib/store/channels/owners";
import { insertSession, titleFor } from "@/lib/store/chats/sessions";
import { type Db, db } from "@/lib/store/db";
import { idFor } from "@/lib/store/id-for";
import { post } from "@/lib/store/log/streams";

/** An app, with the user as whom its channels' events run. */
export interface ChannelApp extends LoadedApp {
  appId: string;
  userId: string;
  secrets: Secrets;
}

export type Acceptance =
  { status: "filtered" } | { status: "accepted" | "duplicate"; sessionId: string; turnId: string };

/** The app's current version, as the user who set up one of its providers. Nothing if the app is deleted. */
export async function channelAppOf(appId: string, provider: string): Promise<ChannelApp | undefined> {
  const version = await currentVersion(appId);
  if (!version) return undefined;
  const { id: userId } = await channelOwnerOf(db(), appId, provider, version);
  const secrets = new Secrets({ appId, userId, workdir: null });
  return { ...(await loadApp(appId, version)), appId, userId, secrets };
}

/** Stores an event in its chat, once, unless the provider's filter drops it. */
export async function acceptEvent(
  loaded: ChannelApp,
  provider: ChannelProvider,
  incoming: InboundEvent,
): Promise<Acceptance> {
  const { app, appId, appVersion, userId, secrets } = loaded;
  const { name, adapter, activation } = provider;
  const { source, message, payload } = incoming;
  const event = { provider: name, adapter, source, message, payload };
  if (!passesFilter(activation, { event })) return { status: "filtered" };

  const scoped = (key: string | undefined) => key && idFor("key", `${appId}/${name}/${key}`);
  const [key, chatKey] = [scoped(incoming.id), scoped(chatKeyOf(activation, { event }))];
  await forgetOldKeys();

  return db().$transaction(async (tx) => {
    await lockProvider(tx, { appId, provider: name });
    const earlier = key && (await tx.arrivalKey.findUnique({ where: { key } }));
    if (earlier) return { status: "duplicate", sessionId: earlier.sessionId, turnId: earlier.turnId };

    let sessionId = chatKey && (await resumeChat(tx, chatKey, userId));
    if (!sessionId) {
      sessionId = newId("ses");
      const workdir = await prepareWorkdir(sessionId, app.runtime, secrets.fillText);
      const title = titleFor(redacts(app) ? `An event from ${name}` : `${name}: ${message}`, redactorOf(app));
      await insertSession(tx, { id: sessionId, name: title, appId, userId, workdir });
      const chat = { sessionId };
      if (chatKey)
        await tx.sharedChat.upsert({ where: { key: chatKey }, create: { key: chatKey, ...chat }, update: chat });
    }

    const turnId = newId("turn");
    const replyTo = { provider: name, ...incoming.replyTo };
    const seq = await post(tx, sessionId, { type: "event.arrived", data: { turnId, appVersion, event, replyTo } });
    const maxConcurrent = provider.max_concurrent > 0 ? Math.min(provider.max_concurrent, 2 ** 30) : null;
    await tx.incomingEvent.create({ data: { turnId, appId, provider: name, sessionId, seq, maxConcurrent } });
    if (key) await tx.arrivalKey.create({ data: { key, sessionId, turnId } });
    return { status: "accepted", sessionId, turnId };
  });
}

/**
 * Whether any hook redacts results. A chat is named before its hooks run, so its name must then not quote the event.
 */
function redacts({ runtime, agents }: App): boolean {
  const steps = [runtime, ...agents].flatMap(({ hooks }) => hooks).flatMap(({ action }) => stepsOf(action));
  return steps.some((step) => step.type === "transform_result" && step.redact.length > 0);
}

/** Finds the chat that events with this key share and marks it active, unless it has ended or is another user's. */
async function resumeChat(tx: Db, key: string, userId: string): Promise<string | undefined> {
  const chat = await tx.sharedChat.findUnique({ where: { key } });
  if (!chat) return undefined;
  const { count } = await tx.session.updateMany({
    where: { id: chat.sessionId, userId, endedAt: null },
    data: { activeAt: new Date() },
  });
  return count > 0 ? chat.sessionId : undefined;
}

async function forgetOldKeys(): Promise<void> {
  const before = new Date(Date.now() - limits.redeliveryDays * 86_400_000);
  await db().arrivalKey.deleteMany({ where: { createdAt: { lt: before } } });
}
