"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type DragEvent, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { toast } from "sonner";
import { z } from "zod";
import { saveAppAction } from "@/app/actions/apps";
import type { Example } from "@/app/api/responses";
import { readTextFile } from "@/components/data/read-text-file";
import { useAction } from "@/components/data/use-action";
import { DraftNotices } from "@/components/drafts/draft-notices";
import { useDraft } from "@/components/drafts/use-draft";
import { Button } from "@/components/ui/button";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { messageOf } from "@/lib/core/errors";
import { limits } from "@/lib/core/limits";
import { BlankStart } from "./blank-start";
import { ExampleCards } from "./example-cards";
import { appsKey } from "./queries";
import { YamlInput } from "./yaml-input";

const schema = z.object({ yaml: z.string() });

export function NewApp({ examples }: { examples: Example[] }) {
  const router = useRouter();
  const [yaml, setYaml] = useState("");
  const save = useAction(saveAppAction, {
    invalidates: [appsKey],
    onError: "inline",
    onSuccess({ appId, diagnostics: [warning, ...more] }) {
      const title = more.length > 0 ? `Saved with ${more.length + 1} warnings` : "Saved with a warning";
      if (warning) toast.warning(title, { description: `Line ${warning.line}: ${warning.message}`, duration: 10_000 });
      router.push(`/apps/${appId}`);
    },
  });
  const textForm = useRef<HTMLFormElement>(null);
  const unsaved = useMemo(() => (yaml.trim() && !save.isSuccess ? { yaml } : undefined), [yaml, save.isSuccess]);
  const drafts = useDraft({ id: "new-app", schema, unsaved, onRestore: restore });
  // The offer to save over an app holds only for the text that named it.
  const isConflict = save.error?.code === "conflict" && save.variables?.yaml === yaml;

  function restore(draft: { yaml: string }) {
    setYaml(draft.yaml);
    toast("Restored your unsaved text", { id: "restored draft", action: { label: "Show", onClick: showText } });
  }

  function replaceText(text: string) {
    if (yaml.trim()) toast("The text was replaced", { action: { label: "Undo", onClick: () => setYaml(yaml) } });
    flushSync(() => setYaml(text));
    save.reset();
    showText();
  }

  function showText() {
    const box = textForm.current?.querySelector("textarea");
    box?.setSelectionRange(0, 0);
    box?.focus({ preventScroll: true });
    box?.scrollTo(0, 0);
    textForm.current?.scrollIntoView({ block: "center" });
  }

  function load([file]: File[]) {
    if (file) readTextFile(file, limits.fileBytes).then(replaceText, (error) => toast.error(messageOf(error)));
  }

  function drop(event: DragEvent) {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    load([...event.dataTransfer.files]);
  }

  const saveOver = (
    <Button size="sm" onClick={() => save.mutate({ yaml })}>
      Save as its next version
    </Button>
  );

  return (
    <>
      <Section title="Start from nothing" description="Name it, then add its first hook. It needs no YAML and no key.">
        <BlankStart />
      </Section>
      <Section title="Start from an example" description="Each runs on the scripted demo model, so it needs no key.">
        <ExampleCards examples={examples} onEdit={replaceText} />
      </Section>
      <Section
        title="Start from your own YAML"
        actions={
          <div className="flex gap-2">
            <FileButton accept=".yaml,.yml,.json,.txt" onFiles={load}>
              <Upload /> Import a file
            </FileButton>
            <Button
              variant="primary"
              disabled={!yaml.trim()}
              loading={save.isPending || save.isSuccess}
              onClick={() => save.mutate({ yaml, replaces: "none" })}
            >
              Create app
            </Button>
          </div>
        }
      >
        {save.error && (
          <Notice tone={isConflict ? "warning" : "danger"} action={isConflict && saveOver}>
            {save.error.message}
          </Notice>
        )}
        <DraftNotices drafts={drafts} isRedundant={(draft) => draft.yaml === yaml} />
        <form ref={textForm} onDrop={drop}>
          <YamlInput
            className="card h-80"
            value={yaml}
            onChange={setYaml}
            diagnostics={save.error?.diagnostics ?? []}
            placeholder="Paste an app's YAML, or drop its file here."
          />
        </form>
      </Section>
    </>
  );
}
