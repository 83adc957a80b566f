"use client";

import { RadioTower } from "lucide-react";
import type { Provider } from "@/app/api/responses";
import { LoadedList } from "@/components/data/loaded-list";
import { useJson } from "@/components/data/use-json";
import { Badge } from "@/components/ui/badge";
import { CopyLine, Message } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";

export function ChannelProviders({ appId }: { appId: string }) {
  const query = useJson<{ providers: Provider[] }>(["channels"], `/api/v1/apps/${appId}/channels`, {
    refetchInterval: 30_000,
  });

  return (
    <Section title="Providers" description="Where this app sends messages, and the addresses at which it takes events.">
      <LoadedList
        query={query}
        empty={{
          icon: RadioTower,
          title: "No providers yet",
          description: "In the editor, add the channels module and give it a webhook, Slack, email or cron provider.",
        }}
      >
        {({ providers }) => providers.map((provider) => <ProviderRow key={provider.name} {...provider} />)}
      </LoadedList>
    </Section>
  );
}

function ProviderRow(provider: Provider) {
  const { instructions, exampleRequest, owner, problems } = provider;
  return (
    <li className="space-y-2 px-4 py-2.5">
      <ProviderSummary {...provider} />
      {problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
      {instructions && (
        <p className="wrap-anywhere text-muted text-xs leading-5">
          <Message text={instructions} /> This provider's chats belong to {owner}.
        </p>
      )}
      {exampleRequest && <CopyLine text={exampleRequest} label="Copy the example request" />}
    </li>
  );
}

function ProviderSummary({ name, adapter, enabled, sends, isDefault, inboundUrl, nextTickAt }: Provider) {
  return (
    <div className="flex min-h-6 flex-wrap items-center gap-x-2">
      <span className="font-medium font-mono">{name}</span>
      <Badge>{adapter}</Badge>
      {isDefault && <Badge tone="accent">Default</Badge>}
      <span className="ml-auto flex min-w-0 items-center gap-1 text-muted text-xs">
        {inboundUrl ? (
          <>
            <span className="wrap-anywhere font-mono">{inboundUrl}</span>
            <CopyButton text={inboundUrl} label={`Copy the address of ${name}`} />
          </>
        ) : !enabled ? (
          "Off"
        ) : nextTickAt ? (
          <span>
            Next due <RelativeTime date={nextTickAt} upcoming />
          </span>
        ) : sends ? (
          "Sends only"
        ) : (
          "Not set up"
        )}
      </span>
    </div>
  );
}
