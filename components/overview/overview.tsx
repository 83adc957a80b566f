"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import type { Example } from "@/app/api/responses";
import { AppRow } from "@/components/apps/app-row";
import { ExampleCards } from "@/components/apps/example-cards";
import { useApps } from "@/components/apps/queries";
import { periodOptions } from "@/components/audit/time-words";
import { Loaded } from "@/components/data/loaded";
import { ForAdmins, useIsAdmin } from "@/components/shell/viewer";
import { Link } from "@/components/ui/link";
import { NewLink } from "@/components/ui/new-link";
import { PageHeader, Section } from "@/components/ui/page-header";
import { Select } from "@/components/ui/select";
import { period } from "@/lib/core/audit/filter";
import { limits } from "@/lib/core/limits";
import { ActivityCharts } from "./activity-charts";
import { NextRuns, PendingApprovals } from "./coming-up";
import { HookTable } from "./hook-table";
import { LatestSuggestions } from "./latest-suggestions";
import { RecentChats } from "./recent-chats";
import { TokenTables } from "./token-tables";

export function Overview({ examples, children }: { examples: Example[]; children: ReactNode }) {
  const last = period.catch("24h").parse(useSearchParams().get("last"));
  const isAdmin = useIsAdmin();
  return (
    <>
      <PageHeader title="Overview">
        <Select
          aria-label="Period"
          className="w-36"
          value={last}
          options={periodOptions}
          onValueChange={(picked) => history.replaceState(null, "", `?last=${picked}`)}
        />
        <ForAdmins>
          <NewLink noun="app" />
        </ForAdmins>
      </PageHeader>
      {children}
      <ActivityCharts last={last} />
      <ForAdmins>
        <Section
          title="Suggestions"
          description={`For the ${limits.appsWithSuggestions} apps that were used last. Each app has its own under its Suggestions tab.`}
        >
          <LatestSuggestions />
        </Section>
      </ForAdmins>
      <Section title="Hooks" actions={<SeeAll href="/audit/failed" label="Failed actions" />}>
        <HookTable last={last} />
      </Section>
      <div id="tokens" className="scroll-mt-6">
        <Section title={isAdmin ? "Tokens" : "Your tokens"}>
          <TokenTables last={last} />
        </Section>
      </div>
      <div className="grid gap-x-6 gap-y-8 lg:grid-cols-2">
        <Section title="Waiting for your approval" actions={<SeeAll href="/inbox" label="Open the inbox" />}>
          <PendingApprovals />
        </Section>
        <Section title="Next scheduled runs" actions={<SeeAll href="/pipelines" label="All pipelines" />}>
          <NextRuns />
        </Section>
        <Section title="Recent chats" actions={<SeeAll href="/sessions" label="All chats" />}>
          <RecentChats />
        </Section>
        <Section title="Recent apps" actions={<SeeAll href="/apps" label="All apps" />}>
          <Loaded query={useApps({ limit: 5 })}>
            {({ apps }) => (
              <ul className="card @container divide-y overflow-hidden">
                {apps.map((app) => (
                  <AppRow key={app.appId} app={app} />
                ))}
              </ul>
            )}
          </Loaded>
        </Section>
      </div>
      <ForAdmins>
        <Section title="Examples">
          <ExampleCards examples={examples} />
        </Section>
      </ForAdmins>
    </>
  );
}

function SeeAll({ href, label }: { href: string; label: string }) {
  return (
    <Link href={href} className="rounded text-muted hover:text-ink">
      {label}
    </Link>
  );
}
