"use client";

import type { ReactNode } from "react";
import type { Example } from "@/app/api/responses";
import { ExampleCards } from "@/components/apps/example-cards";
import { useIsAdmin } from "@/components/shell/viewer";
import { NewLink } from "@/components/ui/new-link";
import { PageHeader, Section } from "@/components/ui/page-header";

/** The Overview of a server that has no app yet. */
export function Welcome({ examples, children }: { examples: Example[]; children: ReactNode }) {
  if (!useIsAdmin())
    return <PageHeader title="Welcome to Sluice" description="There are no apps yet. Ask an admin to add one." />;
  return (
    <>
      <PageHeader
        title="Welcome to Sluice"
        description="A prompt can only ask an agent to log, check or stop something. A hook does it every time, even across a crash."
      >
        <NewLink noun="app" variant="secondary" />
      </PageHeader>
      {children}
      <Section title="Examples" description="Their chats use the scripted demo model, so no key is needed.">
        <ExampleCards examples={examples} />
      </Section>
    </>
  );
}
