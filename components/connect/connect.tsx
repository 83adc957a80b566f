"use client";

import { KeyRound } from "lucide-react";
import { createTokenAction } from "@/app/actions/tokens";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { CopyLine } from "@/components/ui/code";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { CommandSetup } from "./command-setup";
import { Configurations } from "./configurations";
import { ImportSetup } from "./import-setup";
import { Machines } from "./machines";
import { RecentSessions } from "./recent-sessions";

export function Connect({ appId, url }: { appId: string; url: string }) {
  const create = useAction(createTokenAction, { invalidates: [["tokens"]] });
  const token = create.data?.token;

  return (
    <>
      <Section
        title="Connect a machine"
        description="Run these where the agent runs. The app's hooks are then evaluated on that machine, even while Sluice is unreachable."
      >
        <CommandSetup appId={appId} url={url} />
      </Section>
      <Section
        title="Import past sessions"
        description="Once a machine is connected, import its agent's transcripts to see what a pack would have caught. Secrets are redacted on the machine, and no hook fires."
      >
        <ImportSetup appId={appId} />
      </Section>
      <Section
        title="Machines"
        description="A machine reports only while it is online and in use. Until it does again, its row stays as it was."
      >
        <Machines appId={appId} />
      </Section>
      <Section
        title="Or configure it by hand"
        description={
          <>
            Make a token, and paste a configuration. Each event then waits for Sluice. The token lets an agent connect
            to this app as you, and does nothing else. Revoke it in{" "}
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
        <Configurations access={{ url, appId, token: token ?? "YOUR_TOKEN" }} />
      </Section>
      <Section title="Latest chats" description="Each session of an outside agent is a chat, and is in the audit log.">
        <RecentSessions appId={appId} />
      </Section>
    </>
  );
}
