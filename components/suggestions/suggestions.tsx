"use client";

import { Lightbulb } from "lucide-react";
import { dismissSuggestionAction, restoreSuggestionAction } from "@/app/actions/suggestions";
import type { StoredApp } from "@/app/api/responses";
import { useOpenDraft } from "@/components/app-editor/proposed/use-open-draft";
import { useApp } from "@/components/apps/queries";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";
import type { AppSuggestions, PackEvidence, Suggestion } from "@/lib/core/suggestions/suggestion";
import { counted } from "@/lib/core/text";
import { EvidenceCalls } from "./evidence-calls";
import { KindIcon } from "./kind-icon";
import { suggestionsKey, useSuggestions } from "./queries";

export function Suggestions({ appId }: { appId: string }) {
  const app = useApp(appId);
  const query = useSuggestions(appId, app.data?.version);
  const caught = query.data?.caught ?? [];
  return (
    <>
      {caught.length > 0 && <Caught packs={caught} />}
      <Section
        title="Suggestions"
        description="What this app's log shows, found with no model. Each opens as a draft with a test and a backtest, and nothing changes until you save it."
      >
        <Loaded query={app}>
          {(stored) => <Loaded query={query}>{(found) => <List app={stored} found={found} />}</Loaded>}
        </Loaded>
      </Section>
    </>
  );
}

function Caught({ packs }: { packs: PackEvidence[] }) {
  return (
    <Section
      title="What this app's packs would have caught"
      description="These calls ran in imported chats, which no hook checked. The app already has the packs, so there is nothing to add."
    >
      {packs.map(({ pack, evidence }) => (
        <article key={pack} className="card overflow-hidden">
          <div className="flex items-center gap-3 px-4 py-3">
            <KindIcon kind="unguarded" />
            <h3 className="wrap-anywhere min-w-0 font-medium">
              <Message text={evidence.summary} />
            </h3>
          </div>
          <EvidenceCalls calls={evidence.calls} />
        </article>
      ))}
    </Section>
  );
}

function List({ app, found }: { app: StoredApp; found: AppSuggestions }) {
  const { appId, suggestions, dismissed, callsRead, isPartial, readAt } = found;
  const restore = useAction(restoreSuggestionAction, { invalidates: [suggestionsKey] });
  return (
    <>
      {suggestions.length === 0 && (
        <EmptyState
          className="card"
          icon={Lightbulb}
          title="Nothing to suggest"
          description={
            callsRead === 0
              ? "This app has no calls yet. Chat with it, connect an agent, or import past sessions."
              : "Sluice looks for steps that the agent sometimes skips, approvals that always get the same answer, calls that a pack would stop, and hooks that never fire."
          }
        />
      )}
      {suggestions.map((suggestion) => (
        <Card key={suggestion.id} app={app} version={found.version} suggestion={suggestion} />
      ))}
      {dismissed.length > 0 && (
        <Disclosure summary={`${dismissed.length} dismissed`}>
          {dismissed.map(({ id, title }) => (
            <div key={id} className="flex items-center gap-3">
              <p className="wrap-anywhere min-w-0 text-muted">
                <Message text={title} />
              </p>
              <Button size="sm" onClick={() => restore.mutate({ appId, id })}>
                Restore
              </Button>
            </div>
          ))}
        </Disclosure>
      )}
      {callsRead > 0 && (
        <p className="text-muted text-xs">
          From {isPartial && "the latest "}
          {counted(callsRead, "call")}, read <RelativeTime date={readAt} />.
        </p>
      )}
    </>
  );
}

function Card({ app, version, suggestion }: { app: StoredApp; version: number; suggestion: Suggestion }) {
  const { appId } = app;
  const { id, kind, title, evidence, yaml } = suggestion;
  const openDraft = useOpenDraft();
  const dismiss = useAction(dismissSuggestionAction, { invalidates: [suggestionsKey] });
  return (
    <article className="card overflow-hidden">
      <div className="flex flex-wrap items-start gap-3 p-4">
        <KindIcon kind={kind} />
        <div className="wrap-anywhere min-w-0 flex-1 basis-56 space-y-1">
          <h3 className="font-medium">
            <Message text={title} />
          </h3>
          <p className="text-muted">
            <Message text={evidence.summary} />
          </p>
        </div>
        <div className="ml-auto flex gap-2">
          <Button variant="ghost" loading={dismiss.isPending} onClick={() => dismiss.mutate({ appId, id })}>
            Dismiss
          </Button>
          <Button
            disabled={version !== app.version}
            onClick={() => openDraft({ appId, title, yaml, base: { version, text: app.yaml } })}
          >
            Open draft
          </Button>
        </div>
      </div>
      <EvidenceCalls calls={evidence.calls} />
    </article>
  );
}
