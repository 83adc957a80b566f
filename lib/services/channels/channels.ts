import { canSend, channelSettingsOf, inboundCheckOf } from "@/lib/core/catalog/channel-providers";
import { exampleRequest } from "@/lib/core/catalog/inbound-check";
import { isSluiceError } from "@/lib/core/errors";
import { type Json, mapStrings } from "@/lib/core/json";
import type { ProviderConfig } from "@/lib/core/spec/channel";
import { Secrets } from "@/lib/engine/context/secrets";
import { settings } from "@/lib/host/settings";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";
import { getApp } from "@/lib/services/apps/apps";
import { loadApp } from "@/lib/store/apps/app-versions";
import { channelOwnerOf } from "@/lib/store/channels/owners";
import { db } from "@/lib/store/db";

export async function listChannels(actor: Actor, appId: string) {
  requireAdmin(actor, "see an app's channels");
  const { app, appVersion } = await loadApp(appId, (await getApp(actor, appId)).version);
  const ticks = await db().channel.findMany({ where: { appId } });
  const providers = channelSettingsOf(app).providers.map(async (provider) => {
    const { name, adapter, enabled, config } = provider;
    const check = enabled && app.tools.modules.channels ? inboundCheckOf(provider) : undefined;
    const url = `${settings().publicUrl}/api/v1/apps/${appId}/inbound/${name}`;
    const owner = await channelOwnerOf(db(), appId, name, appVersion);
    return {
      ...{ name, adapter, enabled, sends: canSend(provider), isDefault: name === app.runtime.default_channel },
      inboundUrl: check ? url : null,
      inboundCheck: check?.name ?? null,
      signatureHeader: check?.name === "signature" ? check.header : null,
      instructions: check?.instructions ?? null,
      exampleRequest: (check && exampleRequest(url, check, '{"message": "Hello"}')) ?? null,
      nextTickAt: ticks.find((tick) => tick.provider === name)?.dueAt ?? null,
      owner: owner.email,
      problems: enabled ? await unsetSecretsOf(config, new Secrets({ appId, userId: owner.id, workdir: null })) : [],
    };
  });
  return { providers: await Promise.all(providers) };
}

/** For each setting whose secret or variable can't be read, a message that says how to set it. */
async function unsetSecretsOf(config: ProviderConfig, secrets: Secrets): Promise<string[]> {
  const texts: string[] = [];
  mapStrings(config as Json, (text) => texts.push(text));
  const problems = new Set<string>();
  for (const text of texts) {
    await secrets.fillBlock(text).catch((error) => {
      if (!isSluiceError(error)) throw error;
      problems.add(error.message);
    });
  }
  return [...problems];
}
