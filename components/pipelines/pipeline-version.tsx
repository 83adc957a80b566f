"use client";

import { LinkButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Page, Section } from "@/components/ui/page-header";
import { scrollsByKeyboard } from "@/components/ui/scrolls-by-keyboard";

interface PipelineVersionProps {
  id: string;
  version: number;
  text: string;
  currentVersion: number;
}

/** The text of one saved version, read-only. A run links to the version that it ran. */
export function PipelineVersion({ id, version, text, currentVersion }: PipelineVersionProps) {
  const description =
    version === currentVersion
      ? "This is the current version."
      : `The pipeline is now at version ${currentVersion}. To compare or restore this one, open History in the editor.`;
  const actions = (
    <div className="flex items-center gap-2">
      <CopyButton text={text} label={`Copy version ${version}`} />
      <LinkButton size="sm" href={`/pipelines/${id}`}>
        Open the editor
      </LinkButton>
    </div>
  );
  return (
    <Page>
      <Section title={`Version ${version}`} description={description} actions={actions}>
        <section
          aria-label={`Text of version ${version}`}
          ref={scrollsByKeyboard}
          className="card overflow-x-auto bg-panel"
        >
          <pre className="w-max px-4 py-3 font-mono text-xs leading-5">{text}</pre>
        </section>
      </Section>
    </Page>
  );
}
