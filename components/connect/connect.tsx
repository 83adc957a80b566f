"use client";

import { KeyRound } from "lucide-react";
import Link from "next/link";
import { createTokenAction } from "@/app/actions/tokens";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { CopyLine } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Configurations } from "./configurations";
import { RecentSessions } from "./recent-sessions";

export function Connect({ appId, url }: { appId: string; url: string }) {
  const create = useAction(createTokenAction, { invalidates: [["tokens"]] });
  const token = create.data?.token;

  return (
    <>
      <Section
        title="1. Make a token"
        description={
          <>
            It lets an agent that you already use connect to this app as you, and does nothing else. Revoke it in{" "}
            <Link href="/settings/tokens" className="rounded underline underline-offset-2 hover:text-ink">
              Settings
            </Link>
            .
          </>
        }
      >
        {token ? (
          <Notice tone="success" title="The token is filled in below">
            <p className="mb-2">Sluice keeps only its hash, so it can't show it again.</p>
            <CopyLine text={token} label="Copy the token" />
          </Notice>
        ) : (
          <Button
            variant="primary"
            className="self-start"
            loading={create.isPending}
            onClick={() => create.mutate({ name: `Connect ${appId}`.slice(0, 100), appId })}
          >
            <KeyRound /> Create token
          </Button>
        )}
      </Section>
      <Section title="2. Paste the configuration">
        <Configurations access={{ url, appId, token: token ?? "YOUR_TOKEN" }} />
      </Section>
      <Section title="3. Use the agent" description="Each connection is a chat here, and is in the audit log.">
        <RecentSessions appId={appId} />
      </Section>
    </>
  );
}
