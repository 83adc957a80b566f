"use client";

import { TerminalSquare } from "lucide-react";
import { useState } from "react";
import { createTokenAction, revokeTokenAction } from "@/app/actions/tokens";
import type { Token } from "@/app/api/responses";
import { LoadedList } from "@/components/data/loaded-list";
import { useAction } from "@/components/data/use-action";
import { useList } from "@/components/data/use-json";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Code, CopyLine } from "@/components/ui/code";
import { Confirm } from "@/components/ui/confirm";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { Select } from "@/components/ui/select";

const tokensKey = ["tokens"];

/** Each value is a number of days. */
const lifetimes = [
  { value: "never", label: "Never expires" },
  { value: "1", label: "Expires in 1 day" },
  { value: "7", label: "Expires in 7 days" },
  { value: "30", label: "Expires in 30 days" },
  { value: "90", label: "Expires in 90 days" },
  { value: "365", label: "Expires in 1 year" },
];

export function ApiTokens() {
  const tokens = useList<{ tokens: Token[] }>(tokensKey, "/api/v1/tokens", { page: usePage() });
  const [name, setName] = useState("");
  const [days, setDays] = useState("never");
  const create = useAction(createTokenAction, { invalidates: [tokensKey], onSuccess: () => setName("") });
  const revoke = useAction(revokeTokenAction, {
    invalidates: [tokensKey],
    onSuccess: (_, id) => id === create.data?.id && create.reset(),
  });

  function submit() {
    const expiresAt = days === "never" ? null : new Date(Date.now() + Number(days) * 86_400_000).toISOString();
    create.mutate({ name, expiresAt });
  }

  return (
    <Section
      title="API tokens"
      description={
        <>
          A script that sends <Code>Authorization: Bearer TOKEN</Code> acts as you.
        </>
      }
    >
      <ClientForm className="flex max-w-2xl flex-wrap gap-2" onSubmit={submit}>
        <Input
          className="min-w-56 flex-1"
          aria-label="Token name"
          placeholder="A name, such as Nightly build"
          required
          maxLength={100}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Select aria-label="Expiry" className="w-44" value={days} onValueChange={setDays} options={lifetimes} />
        <Button type="submit" variant="primary" loading={create.isPending}>
          Create token
        </Button>
      </ClientForm>
      {create.data && (
        <Notice tone="success" title={`Copy ${create.data.name} now`}>
          <p className="mb-2">Sluice keeps only its hash, so it can't show it again.</p>
          <CopyLine text={create.data.token} label="Copy the token" />
        </Notice>
      )}
      <LoadedList
        query={tokens}
        empty={{
          icon: TerminalSquare,
          title: "No tokens",
          description: "Create one for each script, so that you can revoke it alone.",
        }}
      >
        {({ tokens }) =>
          tokens.map((token) => <TokenRow key={token.id} token={token} onRevoke={() => revoke.mutate(token.id)} />)
        }
      </LoadedList>
    </Section>
  );
}

function TokenRow({ token, onRevoke }: { token: Token; onRevoke(): void }) {
  const hasExpired = token.expiresAt !== null && Date.parse(token.expiresAt) <= Date.now();
  return (
    <li className="list-row">
      <div className="min-w-0 flex-1">
        <p className="truncate">
          <span className="font-medium">{token.name}</span>
          <span className="ml-2 font-mono text-muted text-xs">sluice_…{token.ending}</span>
        </p>
        <p className="text-muted text-xs">
          {token.appId && `Only connects to ${token.appId} · `}
          Created <RelativeTime date={token.createdAt} />
          {token.parent && ` with ${token.parent.name}`} · {token.lastUsedAt ? "Last used " : "Never used"}
          {token.lastUsedAt && <RelativeTime date={token.lastUsedAt} />}
          {token.expiresAt && (hasExpired ? " · Expired " : " · Expires ")}
          {token.expiresAt ? <RelativeTime date={token.expiresAt} upcoming={!hasExpired} /> : " · Never expires"}
        </p>
      </div>
      {hasExpired && <Badge tone="warning">Expired</Badge>}
      <Confirm
        title={`Revoke ${token.name}?`}
        description="Anything that uses this token, or a token that was made with it, is refused from now on. This can't be undone."
        confirmLabel="Revoke token"
        onConfirm={onRevoke}
        trigger={
          <Button size="sm" aria-label={`Revoke ${token.name}`}>
            Revoke
          </Button>
        }
      />
    </li>
  );
}
