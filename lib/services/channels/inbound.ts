import { enabledProvidersOf, inboundCheckOf } from "@/lib/core/catalog/channel-providers";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { formatBytes } from "@/lib/core/limits";
import { storable } from "@/lib/core/text";
import { type Acceptance, acceptEvent, channelAppOf } from "@/lib/engine/channels/accept-event";
import { adapterOf } from "@/lib/modules/channels/adapters";
import type { InboundRequest } from "@/lib/modules/channels/inbound";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";

type InboundAnswer = Acceptance | { status: "ignored" } | { challenge: string };

/**
 * Handles an HTTP request to a channel provider. `signIn` authenticates the sender, and is called only if the provider
 * has no secret of its own.
 */
export async function receiveInbound(
  { appId, provider: name }: { appId: string; provider: string },
  request: InboundRequest,
  signIn: () => Promise<Actor>,
): Promise<InboundAnswer> {
  const loaded = await channelAppOf(appId, storable(name));
  const provider =
    loaded?.app.tools.modules.channels && enabledProvidersOf(loaded.app).find((each) => each.name === name);
  const check = provider && inboundCheckOf(provider);
  const receiver = provider && adapterOf(provider).receiver;
  if (!loaded || !provider || !check || !receiver) {
    throw new SluiceError(
      "not_found",
      "No provider takes events at this address. Check the app's id and the provider's name.",
    );
  }

  const { allowed_channel_ids, max_payload_bytes } = provider.config;
  if (request.body.length > max_payload_bytes) {
    throw new SluiceError(
      "too_large",
      `The request is over this provider's limit of ${formatBytes(max_payload_bytes)}.`,
    );
  }
  if (!check.secretSetting) requireAdmin(await signIn(), "send events to a provider that has no secret");
  else {
    const secret = await loaded.secrets.fillBlock(String(provider.config[check.secretSetting] ?? "")).catch((error) => {
      // The sender is not authenticated yet, so the error doesn't name the secret.
      const unset = "This provider's secret isn't set. Open the app's Channels tab in Sluice to see which it is.";
      throw isSluiceError(error) ? new SluiceError("unavailable", unset) : error;
    });
    if (!secret || !receiver.isGenuine(request, { check, secret })) {
      throw new SluiceError("unauthorized", `The ${check.header} header is missing or wrong.`);
    }
  }

  const inbound = receiver.read(request, { providerName: name, allowedChannels: allowed_channel_ids });
  if (inbound.type === "challenge") return { challenge: inbound.challenge };
  return inbound.type === "ignored" ? { status: "ignored" } : acceptEvent(loaded, provider, inbound);
}
