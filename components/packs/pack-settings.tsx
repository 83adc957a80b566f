"use client";

import { AppForm } from "@/components/app-editor/inspector/app-form";
import { SecretsSection } from "@/components/app-editor/inspector/secrets-section";
import { Section } from "@/components/app-editor/inspector/section";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { Loaded } from "@/components/data/loaded";
import { Fields } from "@/components/forms/fields";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { packFileSchema } from "@/lib/core/spec/pack/pack";
import { usePack } from "./queries";

/** Everything in a pack but its hooks and tests, and the apps that use it. */
export function PackSettings() {
  return (
    <div className="@container min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-2xl flex-col gap-8 @xl:p-6 p-4">
        <AppForm>
          {(locked) => (
            <fieldset disabled={locked} className="flex min-w-0 flex-col gap-8">
              <Section title="About" description="What the pack is for, and what apps can set.">
                <Fields schema={packFileSchema.shape.pack} path={["pack"]} omit={["name"]} />
              </Section>
              <SecretsSection />
            </fieldset>
          )}
        </AppForm>
        <Section title="Apps" description="An app that follows the pack gets a new version with each save of it.">
          <PackUsers />
        </Section>
      </div>
    </div>
  );
}

function PackUsers() {
  const query = usePack(useAppEditor((state) => state.packName ?? ""));
  return (
    <Loaded query={query}>
      {({ apps, pinnedBy }) => {
        const users = [
          ...apps.map((appId) => ({ appId, label: "Follows" })),
          ...pinnedBy.map(({ appId, version }) => ({ appId, label: `Pins version ${version}` })),
        ];
        if (users.length === 0)
          return <p className="text-muted">No app uses it yet. Choose Add pack on an app's canvas.</p>;
        return (
          <ul className="card divide-y overflow-hidden">
            {users.map(({ appId, label }) => (
              <li key={appId}>
                <Link href={`/apps/${appId}`} className="list-row">
                  <span className="flex-1 truncate font-mono text-xs">{appId}</span>
                  <Badge>{label}</Badge>
                </Link>
              </li>
            ))}
          </ul>
        );
      }}
    </Loaded>
  );
}
