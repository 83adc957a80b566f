import { LongText } from "@/components/ui/long-text";
import { Page, Section } from "@/components/ui/page-header";

/** The read-only view of an app, which members see instead of the editor. */
export function AppSource({ description, yaml }: { description: string; yaml: string }) {
  return (
    <Page>
      {description && <p className="max-w-2xl">{description}</p>}
      <Section title="App file" description="The agents, tools and hooks of your chats. Only an admin can change it.">
        <LongText text={yaml} className="card block p-4 font-mono text-xs leading-5" />
      </Section>
    </Page>
  );
}
