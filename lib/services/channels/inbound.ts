import { enabledProvidersOf, inboundCheckOf } from "@/lib/core/catalog/channel-providers";
import { isSluiceError, SluiceError } from "@/lib/core/errors";
import { formatBytes } from "@/lib/core/limits";
import { type Acceptance, acceptEvent, hostOf } from "@/lib/engine/channels/accept-event";
import { type InboundRequest, isGenuine, readInbound } from "@/lib/modules/channels/inbound";
import type { Actor } from "@/lib/services/accounts/actor";
import { requireAdmin } from "@/lib/services/accounts/roles";

export type InboundAnswer = Acceptance | { status: "ignored" } | { challenge: string };

/** Takes a request to a provider. `signIn` is asked who sent it only where the provider has no secret of its own. */
export async function receiveInbound(
  { appId, provider: name }: { appId: string; provider: string },
  request: InboundRequest,
  signIn: () => Promise<Actor>,
): Promise<InboundAnswer> {
  const host = await hostOf(appId);
  const provider = host?.app.tools.modules.channels && enabledProvidersOf(host.app).find((each) => each.name === name);
  const check = provider && inboundCheckOf(provider);
  if (!host || !provider || !check) {
    throw new SluiceError(
      "not_found",
      "No provider takes events at this address. Check the app's id and the provider's name.",
    );
  }

  const { signature_secret, api_key, max_payload_bytes } = provider.config;
  if (request.body.length > max_payload_bytes) {
    throw new SluiceError(
      "too_large",
      `The request is over this provider's limit of ${formatBytes(max_payload_bytes)}.`,
    );
  }
  if (check === "none") requireAdmin(await signIn(), "send events to a provider that has no secret");
  else {
    const secrets = await host.secrets.fillBlock({ signature_secret, api_key }).catch((error) => {
      // The sender is still a stranger, who is not told the secret's name.
      const unset = "This provider's secret isn't set. Open the app in Sluice to see which it is.";
      throw isSluiceError(error) ? new SluiceError("unavailable", unset) : error;
    });
    if (!isGenuine({ ...provider, config: { ...provider.config, ...secrets } }, request)) {
      throw new SluiceError(
        "unauthorized",
        `The ${check === "api_key" ? "X-API-Key" : "signature"} is missing or wrong.`,
      );
    }
  }

  const inbound = readInbound(provider, request);
  if (inbound.type === "challenge") return { challenge: inbound.challenge };
  return inbound.type === "ignored" ? { status: "ignored" } : acceptEvent(host, provider, inbound);
}
